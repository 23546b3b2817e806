"""A game in the terminal: told, drawn and played round one keyboard."""
