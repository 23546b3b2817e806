"""How long the largest requests hold up another table's moves."""
