"""The operations on a table."""
