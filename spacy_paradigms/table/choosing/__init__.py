"""Choosing one analysis for each token of a text.

The `labeller` ranks a word's analyses by its capital and by any tag that the token has. Where
annotated sentences were learned from, the `chooser` first reads the neighbours.
"""
