"""What is Bar Dice's own: its rules of thumb. It is solved by `play_down`."""
