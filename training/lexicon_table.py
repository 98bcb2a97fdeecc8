"""Pack training/labels/subjects into the lexicon that ships in the package."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import orjson

from ontostore.evidence.grammar import key_of
from ontostore.evidence.lexicon import TABLE
from ontostore.names import normalised

SUBJECTS = Path(__file__).parent / "labels" / "subjects"
RELATIONS = {"K": "parents", "P": "wholes", "S": "synonyms", "R": "related"}


def names_in(text: str) -> list[str]:
    return [name for name in map(normalised, text.split(",")) if name]


def statements(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Each line's relation, head and terms."""
    for line in path.read_text(encoding="utf-8").splitlines():
        head, colon, terms = line[2:].partition(":")
        if colon and line[0] in RELATIONS:
            yield RELATIONS[line[0]], normalised(head), names_in(terms)


def junk_names() -> set[str]:
    lines = (
        line
        for path in SUBJECTS.parent.rglob("*.txt")
        for line in path.read_text(encoding="utf-8").splitlines()
    )
    return {name for line in lines if line.startswith("J ") for name in names_in(line[2:])}


def foreign_names() -> list[str]:
    """Good tags in other languages."""
    lines = (SUBJECTS.parent / "foreign.txt").read_text(encoding="utf-8").splitlines()
    return sorted({name for line in lines for name in names_in(line)})


def main() -> None:
    written: Counter[str] = Counter()
    subjects = []
    for path in sorted(SUBJECTS.glob("*.txt")):
        links: dict[str, dict[str, set[str]]] = {
            relation: defaultdict(set) for relation in RELATIONS.values()
        }
        terms: set[str] = set()
        for relation, head, names in statements(path):
            written.update([head, *names])
            keys = {key_of(name) for name in (head, *names)}
            terms |= keys
            for key in keys if relation == "synonyms" else keys - {key_of(head)}:
                links[relation][key] |= keys - {key} if relation == "synonyms" else {key_of(head)}
        relations = {
            name: {key: sorted(ends) for key, ends in table.items()} for name, table in links.items()
        }
        subjects.append({"name": path.stem.replace("-", " "), "terms": sorted(terms), **relations})
    commonest = {key_of(name): name for name, _ in reversed(written.most_common())}
    content = orjson.dumps({"subjects": subjects, "names": commonest}, option=orjson.OPT_SORT_KEYS)
    TABLE.write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    main()
