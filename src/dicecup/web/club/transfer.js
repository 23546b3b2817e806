// The bounds on files that go to the server or come from it.

/** The server takes no larger file, and a phone would only learn so after sending it. */
export const MOST_BYTES = 20_000_000;
export const PATIENCE_MS = 180_000;
