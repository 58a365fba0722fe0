"""Bytes to text, for files of any length."""

import codecs

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from lamush.conf.text_files import decode

WINDOWS = ["", "a", "# é", "# Ã\n", "Zoë,3\r\n", "\u201cœuvre\u201d \u2014 5€…", "x" * 5000 + "é"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_western_text_reads_the_same_in_each_encoding(encoding):
    assert [decode(text.encode(encoding)) for text in WINDOWS] == WINDOWS


@given(st.text().map("# {}".format))
def test_unicode_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text
    assert decode(text.encode("utf-8-sig")) == text
    assert decode(codecs.BOM_UTF16_LE + text.encode("utf-16-le")) == text
    assert decode(codecs.BOM_UTF16_BE + text.encode("utf-16-be")) == text


def test_bytes_of_no_encoding_leave_the_rest_readable():
    saved = b"# \x81\x9d\nname = '\x8a\xe1rka'"
    assert decode(saved) == "# \ufffd\ufffd\nname = 'Šárka'"


MARKS = [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE]
PIECES = st.binary(max_size=3) | st.text(max_size=3).map(str.encode)


@given(st.sampled_from(MARKS), st.lists(PIECES).map(b"".join))
@example(codecs.BOM_UTF16_LE, b"")
@example(b"", b"+/v8")  # as UTF-7 begins
def test_any_bytes_read_as_they_did_in_the_first_release(mark, rest):
    saved = mark + rest
    try:
        text = saved.decode("utf-16" if saved[:2] in MARKS[2:] else "utf-8-sig")
    except UnicodeDecodeError:
        text = saved.decode("cp1252", errors="replace")
    assume(not text.startswith("\0"))  # that is UTF-32's mark, and no such file has ever opened
    assert decode(saved) == text
