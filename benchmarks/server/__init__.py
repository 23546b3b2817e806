"""The server beside boardgame.io and its own earlier commits: moves per CPU second, memory per table, and latency."""
