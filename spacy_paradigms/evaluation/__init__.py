"""Scoring a table against gold data."""
