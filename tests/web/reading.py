"""Reading a page as a person would."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from lamush import models
from tests.mush import flat

_VOID = {"br", "hr", "img", "input", "link", "meta"}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.builder.start(tag, {name: value or "" for name, value in attributes})
        if tag in _VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self.builder.end(tag).tag == tag

    def handle_data(self, data):
        self.builder.data(data)


def parsed(html):
    parser = _Parser()
    parser.feed(html)
    return parser.builder.close()


def tree(response):
    assert response.status_code == 200
    return parsed(response.content.decode())


def words(element):
    return flat("".join(element.itertext()))


def cells(table):
    return [list(map(words, row)) for row in table.iter("tr")]


def log(ending="/"):
    """The address of the latest fight's log."""
    return f"/fights/{models.Fight.objects.latest('id').id}{ending}"
