"""The verdicts on real tags, and adding a round of answered sheets to them.

python -m training.answers SHEET_FOLDER ANSWER_FOLDER
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

LABELS = Path(__file__).parent / "labels" / "sites"
VERDICTS = {"K": "is_a", "P": "part_of", "S": "same"}

# For each tag, its verdict on each other tag; None for a junk tag.
Labels = dict[str, dict[str, str] | None]


def labels_of(site: str) -> Labels:
    path = LABELS / f"{site}.jsonl"
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines() if path.exists() else [])
    verdicts = (*VERDICTS.values(), "none")
    return {
        row["tag"]: None if "junk" in row else {o: v for v in verdicts for o in row.get(v, ())}
        for row in rows
    }


def edge_labels(site: str) -> dict[tuple[str, str], str]:
    """Good, weak or wrong, by child and parent."""
    lines = (LABELS.with_name("edges") / f"{site}.tsv").read_text(encoding="utf-8").splitlines()
    return {(child, parent): verdict for child, parent, verdict in (line.split("\t") for line in lines)}


def save(site: str, labels: Labels) -> None:
    def row(tag: str, verdicts: dict[str, str] | None) -> dict[str, object]:
        if verdicts is None:
            return {"tag": tag, "junk": True}
        return {"tag": tag} | {
            v: sorted(o for o in verdicts if verdicts[o] == v) for v in sorted({*verdicts.values()})
        }

    LABELS.mkdir(exist_ok=True)
    lines = (json.dumps(row(tag, labels[tag]), ensure_ascii=False) + "\n" for tag in sorted(labels))
    (LABELS / f"{site}.jsonl").write_text("".join(lines), encoding="utf-8")


def fields(path: Path) -> Iterator[tuple[str, list[str]]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        tag, *rest = (field.strip() for field in line.split(" ::"))
        if rest:
            yield tag, rest


def listed(text: str) -> list[str]:
    return [name.strip() for name in text.split(";") if name.strip()]


def answered(sheet: Path, answers: Path) -> Labels:
    """Only the tags that have an answer, and only the pairs that the sheet asked about."""
    asked = {tag: listed(rest[0]) for tag, rest in fields(sheet)}
    labels: Labels = {}
    for tag, parts in fields(answers):
        if tag in asked:
            given = {
                name: VERDICTS[part[0]] for part in parts if part[:1] in VERDICTS for name in listed(part[1:])
            }
            labels[tag] = None if "J" in parts else {other: given.get(other, "none") for other in asked[tag]}
    return labels


def main(sheets: Path, answers: Path) -> None:
    for path in sorted(answers.glob("*.txt")):
        site = path.stem.rpartition("-")[0]
        labels = labels_of(site)
        for tag, verdicts in answered(sheets / path.name, path).items():
            labels[tag] = None if verdicts is None else (labels.get(tag) or {}) | verdicts
        save(site, labels)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
