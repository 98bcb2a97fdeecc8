"""Speed and memory of corpus: on generated text: python benchmarks/corpus_speed.py [MEGABYTES]"""

import random
import resource
import sys
import tempfile
from pathlib import Path
from time import process_time

from ontostore.evidence.hits import Phrase, Surroundings, hit_source
from ontostore.evidence.wordnet import wordnet

LINKS = (" ", " such as ", " including ", " especially ", "'s ", " of the ", " of ")
TAGS = 2_000
PAIRS = 10_000
KNOWN = Phrase("quagga", " such as ", "okapi")


def main(megabytes: int) -> None:
    chance, lexicon = random.Random(0), wordnet()
    # The commonest nouns are the hardest tags, since each use of one has to be looked at.
    tags = sorted(lexicon.noun_uses, key=lexicon.noun_uses.__getitem__)[-TAGS:]
    pairs = [chance.sample(tags, 2) for _ in range(PAIRS)]
    phrases = {Phrase(a, link, b) for pair in pairs for a, b in (pair, pair[::-1]) for link in LINKS}
    block = (". ".join(lexicon.glosses)[: 10**6] + ". Quaggas such as okapis. ").encode()
    with tempfile.TemporaryDirectory() as scratch:
        with (corpus := Path(scratch) / "corpus.txt").open("wb") as file:
            file.writelines(block for _ in range(megabytes))
        started = process_time()
        hits = hit_source(f"corpus:{corpus}", Surroundings(list, Path(scratch))).counts({*phrases, KNOWN})
    seconds, peak = process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert hits[KNOWN] == megabytes
    print(f"{megabytes:,} MB, {len(phrases):,} phrases: {seconds:.0f} s of CPU, {peak / 1024:.0f} MB at most")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
