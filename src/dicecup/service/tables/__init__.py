"""Tables: their logs, their live links and their routes."""
