"""A tournament: drawn rounds, a cut and a knock-out, as a log that is folded. No I/O."""
