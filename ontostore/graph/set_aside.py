"""The spellings that a run sets aside, many to a node."""

from collections import defaultdict
from collections.abc import Mapping

from ontostore.graph.database import Row
from ontostore.graph.writer import Writer

# Beyond this, `explain` calls a loaded spelling rare without having been told.
MOST_RARE = 200_000
TEXTS_IN_NODE = 5_000


def write_set_aside(writer: Writer, reasons: Mapping[str, str]) -> dict[str, str]:
    """Returns the reasons that were kept."""
    by_reason = defaultdict(list)
    for text, reason in reasons.items():
        by_reason[reason].append(text)
    groups: list[Row] = [
        {"reason": reason, "texts": texts[start : start + TEXTS_IN_NODE]}
        for reason, texts in by_reason.items()
        if len(texts) <= MOST_RARE or not reason.startswith("rare")
        for start in range(0, len(texts), TEXTS_IN_NODE)
    ]
    writer.run_batches("draft/set_aside", {"groups": groups}, "Writing tags set aside")
    return {text: group["reason"] for group in groups for text in group["texts"]}
