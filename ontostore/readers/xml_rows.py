"""XML with one element a record, streamed: Stack Exchange's Posts.xml, and Pinboard's posts."""

from collections.abc import Iterator
from functools import partial
from typing import NoReturn
from xml.parsers import expat

from ontostore.errors import InputError
from ontostore.readers import limits
from ontostore.readers.options import ReadOptions
from ontostore.readers.records import Record, record_table
from ontostore.readers.table import Ledger, Table
from ontostore.readers.text import Text

_RECORD_ELEMENTS = ("row", "post")


def load(text: Text, options: ReadOptions) -> list[Table]:
    table = record_table(text.file.name, "xml", partial(_records, text), options)
    if not table.columns:
        raise InputError(
            f"{text.file.name} has no <row> or <post> elements with attributes. "
            "Use Stack Exchange's Posts.xml or Pinboard's XML, or export the data as CSV."
        )
    return [table]


class _Parser:
    """Collects records, and can begin again inside the root after a fault."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.found: list[Record] = []
        self.root = ""
        self.restart()

    def restart(self) -> None:
        self.found.clear()
        self.expat = expat.ParserCreate()
        self.expat.StartElementHandler = self._start
        self.expat.EntityDeclHandler = self._refuse_entity
        self.expat.AttlistDeclHandler = self._refuse_entity
        if self.root:
            self.expat.Parse(f"<{self.root}>")

    def feed(self, content: str, last: bool = False) -> str | None:
        """The fault in `content`, if any."""
        try:
            self.expat.Parse(content, last)
        except expat.ExpatError as error:
            self.restart()
            return f"not well-formed XML ({expat.ErrorString(error.code)})"
        return None

    def _start(self, element: str, attributes: Record) -> None:
        if not self.root:
            self.root = element
        elif attributes and element in _RECORD_ELEMENTS:
            self.found.append(attributes)

    def _refuse_entity(self, *declaration: object) -> NoReturn:
        raise InputError(
            f"{self.name} declares XML entities or defaults, which are never expanded. Remove its DOCTYPE."
        )


def _records(text: Text, ledger: Ledger) -> Iterator[tuple[int, Record]]:
    parser = _Parser(text.file.name)
    # `pending` is what was fed since the last record, from line `pending_line` on.
    line = pending_line = 1
    pending = 0
    with text.open() as stream:
        while content := stream.readline(limits.MEGABYTE):
            fault = parser.feed(content if parser.root else content.lstrip())
            if fault and (not parser.root or content.count("/>") > 1):
                raise InputError(f"{text.file.name}, line {line}: {fault}. Correct it, or export it again.")
            if fault:
                # A row that is left open shows only when the next one starts, and that one is sound.
                earlier = parser.feed(content) is None and pending > 0
                ledger.malformed(pending_line if earlier else line, fault)
            if not pending:
                pending_line = line
            pending = 0 if parser.found or fault or content.rstrip().endswith(">") else pending + len(content)
            if pending > limits.LINE_LENGTH:
                raise text.too_long(pending_line)
            for record in parser.found:
                yield line, record
            parser.found.clear()
            line += content.endswith(("\n", "\r"))
    if parser.feed("", last=True):
        ledger.malformed(line, "the XML is cut short", "Get a fresh copy")
    yield from ((line, record) for record in parser.found)
