"""Text that is not UTF-8, whose reading is always a guess."""

from collections.abc import Iterator, Sequence

import ftfy
import pyarrow as pa
import pyarrow.compute as pc

from ontostore.readers.table import Ledger, Scan, batch_of, quoted


def scan_mended(scan: Scan, wanted: Sequence[int], ledger: Ledger) -> Iterator[pa.RecordBatch]:
    """LibraryThing writes UTF-8 with stray bytes in its subjects, and its tags must not suffer for them."""
    shown = False
    for batch in scan(wanted, ledger):
        lines, *columns = batch.columns
        for position, cells in enumerate(columns):
            accented = pc.invert(pc.string_is_ascii(cells)).fill_null(False)
            if mended := [ftfy.fix_encoding(cell) for cell in cells.filter(accented).to_pylist()]:
                columns[position] = pc.replace_with_mask(cells, accented, pa.array(mended))
                if not shown:
                    ledger.note(
                        f"Not UTF-8, so read as Windows-1252. If {quoted(mended[0])} looks wrong, "
                        "pass --encoding."
                    )
                    shown = True
        yield batch_of(lines, columns)
