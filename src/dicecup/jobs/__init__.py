"""Ways to run slow work beside an event loop: on a thread, or in a process."""
