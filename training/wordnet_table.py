"""Derive the compact WordNet table that ships in the package.

apt-get install wordnet-base wordnet-sense-index
python -m training.wordnet_table [/usr/share/wordnet]
"""

import gzip
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import nltk
import orjson
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from ontostore.evidence.wordnet import TABLE

LEXICOGRAPHER_FILES = 45
GLOSS_WORDS = 12


class Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Mapping to other WordNet versions needs a download, and is not used here."""


def name(lemma: str) -> str:
    return lemma.lower().replace("_", " ").replace("-", " ")


def uses(wordnet: Reader, part_of_speech: str) -> dict[str, int]:
    """How often each word was met, in this part of speech, in WordNet's sense-tagged texts."""
    found: dict[str, int] = {}
    for synset in wordnet.all_synsets(part_of_speech):
        for lemma in synset.lemmas():
            found[name(lemma.name())] = found.get(name(lemma.name()), 0) + lemma.count()
    return found


def table(wordnet: Reader) -> dict[str, object]:
    synsets = list(wordnet.all_synsets("n"))
    number = {synset: position for position, synset in enumerate(synsets)}
    by_offset = {synset.offset(): position for position, synset in enumerate(synsets)}
    senses: dict[str, list[int]] = {}
    for lemma in sorted(wordnet.all_lemma_names("n")):
        known = senses.setdefault(name(lemma), [])
        offsets = wordnet._lemma_pos_offset_map[lemma]["n"]
        known += [by_offset[offset] for offset in offsets if by_offset[offset] not in known]

    def numbers(related: list[object]) -> list[int]:
        return sorted(number[synset] for synset in related)

    return {
        "senses": senses,
        "names": [name(s.lemma_names()[0]) for s in synsets],
        "glosses": [" ".join(s.definition().split(";")[0].split()[:GLOSS_WORDS]) for s in synsets],
        "fields": [int(s.lexname()) for s in synsets],
        "parents": [numbers(s.hypernyms() + s.instance_hypernyms()) for s in synsets],
        "wholes": [
            numbers(s.part_holonyms() + s.member_holonyms() + s.substance_holonyms()) for s in synsets
        ],
        "noun_uses": {word: count for word, count in uses(wordnet, "n").items() if count},
        "verb_uses": uses(wordnet, "v"),
        "adjective_uses": uses(wordnet, "a"),
        "adverb_uses": uses(wordnet, "r"),
        "irregular_plurals": {
            name(word): name(bases[0]) for word, bases in wordnet._exception_map["n"].items()
        },
    }


def main(source: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(source, Path(scratch) / "wordnet")
        # Debian leaves out this file, and only the numbers in it are needed.
        (folder / "lexnames").write_text("".join(f"{n} {n} 0\n" for n in range(LEXICOGRAPHER_FILES)))
        nltk.data.path.append(scratch)
        with warnings.catch_warnings(action="ignore"):
            content = table(Reader(str(folder), None))
        notice = [
            line[2:].split(" ", 1)[1].rstrip() for line in (folder / "data.noun").open() if line[:2] == "  "
        ]
    TABLE.write_bytes(gzip.compress(orjson.dumps(content, option=orjson.OPT_SORT_KEYS), mtime=0))
    TABLE.with_name("WORDNET-LICENSE").write_text("\n".join(notice) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"))
