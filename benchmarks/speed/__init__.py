"""Time and peak memory, beside the peers.

A child process starts with its parent's peak memory as its own. So this package imports only the
standard library at the top of a module, and does all heavy work in functions that children run.
"""
