"""The operations on a club, and those by which a table reaches one."""
