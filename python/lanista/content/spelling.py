"""The many ways in which people type the same thing."""

import re
import unicodedata
from functools import lru_cache

SPACES = "\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000"
_PROSE = str.maketrans(SPACES, " " * len(SPACES), "\u00ad\u200b\u2060\ufeff")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_CODE = _FULL_WIDTH | str.maketrans(
    "\u2018\u2019\u201c\u201d\u201e\u2010\u2011\u2013\u2014\u2212\u00d7", '\'\'"""-----x'
)
_BRITISH = {"defence": "defense", "armour": "armor", "favour": "favor", "centre": "center"}


def as_prose(text: str) -> str:
    """Without the differences that nobody can see."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PROSE)


def as_code(text: str) -> str:
    """With straight quotes, plain dashes and narrow letters as well."""
    return (text if text.isascii() else as_prose(text).translate(_CODE)).strip()


def kebab(text: str) -> str:
    """In lower case with hyphens for spaces. Other signs stay."""
    return re.sub(r"[\s_]+", "-", as_code(text).lower())


def words(text: str) -> list[str]:
    text = as_code(text).lower().replace("'", "")
    if text.isascii():
        return re.findall("[a-z0-9]+", text)
    return "".join(it if unicodedata.category(it)[0] in "LMN" else " " for it in text).split()


def slug(text: str) -> str:
    """The id that a name makes."""
    return "-".join(words(text))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Equal for two spellings of one name. Only numbers stay apart, so that 1-2 is not 12."""
    joined = re.sub("(?<![0-9])-|-(?![0-9])", "", slug(text))
    return re.sub("|".join(_BRITISH), lambda it: _BRITISH[it[0]], joined)


def plurals(word: str) -> set[str]:
    """The folded word, and what could be its plural."""
    word, irregular = fold(word), (("y", "ies"), ("us", "i"), ("die", "dice"))
    changed = (word.removesuffix(one) + many for one, many in irregular if word.endswith(one))
    return {word, f"{word}s", f"{word}es", *changed}
