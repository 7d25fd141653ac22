"""Undoes what word processors, chat windows and Markdown do to pasted text."""

import re
import unicodedata

INVISIBLE = re.compile("[\ufeff\ufe0f\ufe0e\u200b]")
TYPOGRAPHIC = str.maketrans("│┃║−–—‘’“”", "|||---''\"\"")
# Raised, lowered and circled digits and fractions must stay as they are: 10³ is not 103.
NOT_A_SPECIAL_DIGIT = re.compile("[^²³¹¼-¾\u2070-\u209f\u2150-\u215f\u2460-\u24ff]+")
FENCE = re.compile(r"^\s*```\w*\r?\n|```\s*$")
IN_QUOTES = re.compile(r"""^\s*['"‘“]([^'"‘’“”]+)['"’”]\s*$""")


def plain_text(text: str) -> str:
    """The text with keyboard characters in place of wide or typographic ones."""
    if text.isascii():  # A big tree has many tokens, and this is much quicker.
        return text
    text = NOT_A_SPECIAL_DIGIT.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return INVISIBLE.sub("", text).translate(TYPOGRAPHIC)


def unwrapped_text(text: str) -> str:
    """The text without the quotes or the Markdown fence that it was pasted with."""
    text = FENCE.sub("", INVISIBLE.sub("", text))
    return IN_QUOTES.sub(r"\1", text)
