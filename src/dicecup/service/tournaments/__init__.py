"""Tournaments: their logs and their routes."""
