"""Writing a table in the formats of other tools."""
