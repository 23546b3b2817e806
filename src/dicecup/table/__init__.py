"""A table: seats, commands, fair dice and the view. No I/O: time and secrets come from the caller."""
