"""One module a command: it defines a function of its own name, or a Typer group `app`.

Every module is imported for `--help`, so each imports what is heavy inside its function.
"""
