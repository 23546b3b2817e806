"""What a grid of cells means to a club: its columns' roles, the doubts, and its rows as games."""
