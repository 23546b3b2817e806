"""HTTP and WebSocket in front of the tables: limits, timers, and the solver's processes."""
