"""Grids of cells, read from files as people save them and written to files. It knows no club."""
