"""Spreadsheets: reading a club's old sheet as people save it, and writing results and standings."""
