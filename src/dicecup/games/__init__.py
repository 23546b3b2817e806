"""The rules. A game is one folder, listed in catalogue.py; the rest is shared. Standard library only."""
