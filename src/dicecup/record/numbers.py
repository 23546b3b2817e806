"""Numbers as people say them, in English and German: `fifty three`, `zweiten`, `fives`."""

import re

_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_GERMAN = "null eins zwei drei vier fuenf sechs sieben acht neun zehn elf zwoelf dreizehn vierzehn fuenfzehn sechzehn"
_ENGLISH_TENS = ("twenty", "thirty", "forty", "fifty", "sixty")
_GERMAN_TENS = ("zwanzig", "dreissig", "vierzig", "fuenfzig", "sechzig")
# For 1, 2, 3 and so on: which throw it was, how many of a face, and the faces themselves.
_OTHER_FORMS = (
    "first erste ersten erstem ein eine einem einen ones ace aces einsen einser",
    "second zweite zweiten zweitem zwo pair twos deuces zweien zweier",
    "third dritte dritten drittem threes treys dreien dreier",
    "fourth vierte vierten viertem fours vieren vierer",
    "fifth fuenfte fuenften fuenftem fives fuenfen fuenfer",
    "sixes sechsen sechser",
)

_UNITS = {word: number for number, word in enumerate(["ein", *_GERMAN.split()[2:10]], 1)}
_NUMBERS = (
    {word: number for number, word in enumerate(f"{_ENGLISH} seventeen eighteen nineteen".split())}
    | {word: number for number, word in enumerate(f"{_GERMAN} siebzehn achtzehn neunzehn".split())}
    | {word: 10 * tens for words in (_ENGLISH_TENS, _GERMAN_TENS) for tens, word in enumerate(words, 2)}
    | {
        f"{english}{_ENGLISH.split()[unit]}": 10 * tens + unit
        for tens, english in enumerate(_ENGLISH_TENS, 2)
        for unit in _UNITS.values()
    }
    | {f"{word}und{ten}": 10 * tens + unit for tens, ten in enumerate(_GERMAN_TENS, 2) for word, unit in _UNITS.items()}
    | {word: number for number, words in enumerate(_OTHER_FORMS, 1) for word in words.split()}
)
# In a hand no digit is a zero, so "six hundred fifty three" is as good as "six fifty three".
_HUNDRED = re.compile(r" ?(?:hundred(?: and)?|hundert) ?")
_TENS_AND_UNIT = re.compile(rf"\b({'|'.join(_ENGLISH_TENS)}) (?=(?:{'|'.join(_ENGLISH.split()[1:10])})\b)")
_DIGIT_AND_ENDING = re.compile(r"(?<=[0-9]) (?:st|nd|rd|th|s|er|x(?= [0-9]))\b")


def in_digits(text: str) -> str:
    """`text` is words in lower case and without umlauts, with one space between them."""
    text = _TENS_AND_UNIT.sub(r"\1", _HUNDRED.sub(" ", _DIGIT_AND_ENDING.sub("", text)))
    return " ".join(str(_NUMBERS.get(word, word)) for word in text.split())
