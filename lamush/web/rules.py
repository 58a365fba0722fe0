"""The rules pages, from the same topics as `+news`."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from lamush.conf import options
from lamush.conf.names import renamed
from lamush.help import news
from lamush.web import shell

_SLUGS = {name: name.replace(" ", "-") for name in news.NAMES}
_NAMES = {slug: name for name, slug in _SLUGS.items()}


def address(name: str) -> str:
    """Where a topic is, or nothing if there is no such topic."""
    return str(reverse("lamush:rule", args=[_SLUGS[name]])) if name in _SLUGS else ""


@require_safe
def page(request: HttpRequest, slug: str = "") -> HttpResponse:
    rules = options.rules()
    name = _NAMES.get(slug) if slug else f"{news.section_of(rules)}/basics"
    if not name:
        return shell.missing(request, "topic")
    topics = news.topics(rules)
    return shell.render(
        request,
        "rules.html",
        here="rules",
        topic=topics[name],
        body=mark_safe(_MARKDOWN.render(topics[name].markdown)),
        command=renamed(f"+news {name}"),
        sections=list(_contents(topics)),
    )


def _contents(topics: dict[str, news.Topic]) -> Iterator[tuple[str, list[tuple[news.Topic, str]]]]:
    for section, title in news.SECTION_TITLES.items():
        names = [f"{section}/{name}" for name in news.SECTIONS[section]]
        yield title, [(topics[name], address(name)) for name in names]


def _code(renderer: Any, tokens: list[Token], at: int, *_: Any) -> str:
    """Where the text says to type `+news <topic>`, link to that topic."""
    typed = tokens[at].content
    if link := address(typed.removeprefix(renamed("+news "))):
        return str(format_html('<a href="{}"><code>{}</code></a>', link, typed))
    return str(format_html("<code>{}</code>", typed))


# A game's own names for its weapons reach these pages, so tags in the text stay text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_MARKDOWN.add_render_rule("code_inline", _code)
