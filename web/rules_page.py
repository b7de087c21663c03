"""A game's rules for the page to show. They are the manual's own page, as HTML."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from petrograd.envs.core.errors import InputError

_DOCS = Path(__file__).parents[1] / "docs"


@cache
def rules_html(page: str | None) -> str:
    if page is None:
        raise InputError("this game has no page of rules")
    markdown = MarkdownIt("js-default")  # which has tables, and lets no markup through
    for rule in ("link_open", "link_close"):  # the rest of the manual is not served
        markdown.add_render_rule(rule, lambda *_: "")
    return str(markdown.render((_DOCS / page).read_text(encoding="utf-8")))
