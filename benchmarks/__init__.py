"""Measurements of accuracy and speed, run from a folder of evaluation data."""
