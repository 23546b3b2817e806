"""Clubs on the server: their logs, their reviews and their routes."""
