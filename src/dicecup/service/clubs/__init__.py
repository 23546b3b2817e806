"""Clubs: their logs, their files and their routes."""
