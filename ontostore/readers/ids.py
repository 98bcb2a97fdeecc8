"""The ids of items and users."""

import re
import unicodedata
from hashlib import sha256

import pyarrow as pa
import pyarrow.compute as pc

from ontostore.readers import limits
from ontostore.readers.table import Ledger

# No address holds a space, so a shortened one is never taken for a link.
SHORTENED = " … "
# In SQL: an item that is a whole web address is its own link.
OWN_LINK = f"CASE WHEN regexp_matches(item, '^https?://') AND '{SHORTENED}' NOT IN item THEN item END"
_KEPT_CHARACTERS = 200
_ADDRESS = re.compile(r"\w+://|(javascript|data|place|magnet):")


def canonical_id(text: str) -> str:
    """NFC, since macOS decomposes file names. An address too long to index ends in its digest instead."""
    text = unicodedata.normalize("NFC", text)
    if len(text.encode()) > limits.ID_BYTES and _ADDRESS.match(text):
        return text[:_KEPT_CHARACTERS] + SHORTENED + sha256(text.encode()).hexdigest()[:32]
    return text


def canonical_ids(cells: pa.Array, ledger: Ledger) -> pa.Array:
    too_long = pc.greater(pc.binary_length(cells), limits.ID_BYTES)
    if not too_long.true_count and bytes(cells.buffers()[2] or b"").isascii():
        return cells
    if any(_ADDRESS.match(cell) for cell in cells.filter(too_long).to_pylist()):
        ledger.note(f"An address of over {limits.ID_BYTES:,} bytes has a shortened id, ending in a digest.")
    unusual = pc.or_(too_long, pc.invert(pc.string_is_ascii(cells))).fill_null(False)
    changed = list(map(canonical_id, cells.filter(unusual).to_pylist()))
    return pc.replace_with_mask(cells, unusual, pa.array(changed)) if changed else cells
