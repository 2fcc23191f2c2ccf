"""Reading inputs into a vocabulary."""
