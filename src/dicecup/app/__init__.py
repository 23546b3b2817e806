"""dicecup with no server: `phone` runs the service in a Web Worker, and `site` builds the static site for it."""
