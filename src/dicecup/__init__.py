"""Bar Dice and Schock: a referee, exact odds and the tab."""
