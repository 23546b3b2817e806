"""The server beside boardgame.io: moves per CPU second, memory per table, and latency."""
