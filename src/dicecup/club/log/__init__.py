"""From a club's log to the club. Whatever is in the log is taken."""
