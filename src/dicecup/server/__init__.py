"""HTTP and WebSocket in front of the service, and the page's files."""
