"""Words that both games' presenters use."""

from collections.abc import Iterable


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
