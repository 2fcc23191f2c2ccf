"""One module per topic. Its `run(data)` prints Markdown tables."""
