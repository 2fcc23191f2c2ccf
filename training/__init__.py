"""Fitting the shipped weights, and the same without each fold of language families."""
