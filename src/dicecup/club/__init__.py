"""A club: its people, its results, its standings and its spreadsheets. No I/O."""
