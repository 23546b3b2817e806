"""What runs under Pyodide. Its other half, in JavaScript, is `web/app/`."""
