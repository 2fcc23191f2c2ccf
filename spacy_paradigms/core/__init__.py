"""What every other package builds on: words, letters, arrays and the records. It needs NumPy."""
