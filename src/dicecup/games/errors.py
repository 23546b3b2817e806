from dicecup.errors import DicecupError, IllegalMove

__all__ = ["DicecupError", "IllegalMove"]
