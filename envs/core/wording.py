"""Words as the page and the reports write them."""

from collections.abc import Sequence


def join_words(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
