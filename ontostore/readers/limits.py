"""Sizes past which input is refused. Each is well above what real sites have."""

MEGABYTE = 2**20

# Neo4j indexes no value of much over 8,000 bytes.
TAG_LENGTH = 2_000
ID_BYTES = 8_000
TAGS_ON_ITEM = 100_000
LINE_LENGTH = 16 * MEGABYTE
COLUMNS = 20_000

UNPACKED_SIZE = 256 * 1024 * MEGABYTE
# Tag tables shrink some 5 to 30 times. Small files may exceed the ratio, as they can do no harm.
UNPACKED_RATIO = 200
ALWAYS_UNPACKED = 64 * MEGABYTE

# JSON documents and workbooks are parsed whole, in memory.
DOCUMENT_SIZE = 512 * MEGABYTE
SHEET_CELLS = 50_000_000


def unpacked_allowance(packed_size: int) -> int:
    return min(UNPACKED_SIZE, max(ALWAYS_UNPACKED, UNPACKED_RATIO * packed_size))
