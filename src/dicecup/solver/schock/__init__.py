"""Schock, solved between rounds and round by round."""
