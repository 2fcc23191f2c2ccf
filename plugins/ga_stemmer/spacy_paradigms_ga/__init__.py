"""The genetic-algorithm stemmer."""
