"""A club or a night as a file, and how such a file comes into a club."""
