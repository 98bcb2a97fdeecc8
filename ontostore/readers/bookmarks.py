"""Netscape bookmark HTML, as Firefox, Delicious, Pinboard, Shaarli and linkding write it."""

import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser

import pyarrow as pa

from ontostore.readers import limits
from ontostore.readers.options import ReadOptions
from ontostore.readers.table import Ledger, Row, Table, batches
from ontostore.readers.text import Text

# Folders that the browser made say nothing about what is in them.
_BUILT_IN_FOLDER = ("personal_toolbar_folder", "unfiled_bookmarks_folder")
# linkding marks an archived bookmark with a tag that nobody gave.
_ARCHIVE_MARK = re.compile(r"\blinkding:(bookmarks\.)?archived\b")
_FIREFOX = re.compile(r'<H1>Bookmarks Menu<|="Content-Security-Policy"|PERSONAL_TOOLBAR_FOLDER=')
# Delicious and Shaarli do not escape notes, whose markup could swallow the bookmarks after them.
_NOTE = re.compile(r"<DD>.*?(?=<DT>\s*<(?:A|H3)\b|</?DL\b|\Z)", re.DOTALL | re.IGNORECASE)
_DEEPEST_FOLDER = 100


def load(text: Text, options: ReadOptions) -> list[Table]:
    def scan(wanted: Sequence[int], ledger: Ledger) -> Iterator[pa.RecordBatch]:
        return batches(_rows(text, ledger), lambda run: ([row[at] for row in run] for at in wanted))

    table = Table(text.file.name, "bookmarks", ["url", "title", "tags", "folders"], scan)
    table.tag_separator = "," if _FIREFOX.search(text.head()) else None
    return [table]


def _rows(text: Text, ledger: Ledger) -> Iterator[Row]:
    parser = _Parser(ledger)
    open_note = ""
    with text.open() as stream:
        # The parser rescans what it holds back, so reads grow with that.
        while block := stream.read(2**16 + len(parser.rawdata)) + stream.readline(limits.LINE_LENGTH):
            block = _NOTE.sub(lambda note: "\n" * note[0].count("\n") + "<DD>", open_note + block)
            open_note = "<DD>" if block.endswith("<DD>") else ""
            parser.feed(block)
            if len(parser.rawdata) > limits.LINE_LENGTH:
                raise text.too_long(parser.getpos()[0])
            yield from parser.rows
            parser.rows.clear()
    if parser.bookmark or parser.rawdata.startswith("<"):
        ledger.malformed(parser.getpos()[0], "the file is cut short inside a bookmark", "Export it again")
    elif parser.folders:
        ledger.note("It ends before its list is closed, so it may be cut short.")


class _Parser(HTMLParser):
    # A title that mentions <script> must not swallow the bookmarks after it.
    CDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc, unused-ignore]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc, unused-ignore]

    def __init__(self, ledger: Ledger) -> None:
        super().__init__()
        self.ledger = ledger
        self.rows: list[Row] = []
        self.folders: list[str] = []
        self.heading = ""
        self.bookmark: tuple[int, dict[str, str | None]] | None = None
        self.words: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("dt", "dd", "dl", "li"):
            self._end_bookmark()
        if tag == "dl":
            self.folders.append(self.heading)
            self.heading = ""
        elif tag == "h3":
            self.words = None if any(name in _BUILT_IN_FOLDER for name, _ in attrs) else []
        elif tag == "a":
            self._end_bookmark()
            self.bookmark = self.getpos()[0], dict(attrs)
            self.words = []

    def handle_data(self, data: str) -> None:
        if self.words is not None:
            self.words.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("a", "dl"):
            self._end_bookmark()
        if tag == "dl":
            del self.folders[-1:]
        elif tag == "h3" and not self.bookmark:
            self.heading, self.words = "".join(self.words or ()), None

    def _end_bookmark(self) -> None:
        if not self.bookmark:
            return
        line, attributes = self.bookmark
        if any('"' in name or "<" in name for name in attributes):
            self.ledger.malformed(line, "a quote in this bookmark is left open or not escaped")
        else:
            tags = _ARCHIVE_MARK.sub("", attributes.get("tags") or "")
            folders = [name for name in self.folders[:_DEEPEST_FOLDER] if name] or None
            self.rows.append((line, (attributes.get("href"), "".join(self.words or ()), tags, folders)))
        self.bookmark = self.words = None
