"""How long each kind of decision takes on a built store. Every decision is undone again.

python benchmarks/decision_speed.py --store DIR
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import ontostore
from ontostore.model import Relation


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", required=True)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    command = Path(sys.executable).with_name("ontostore")
    with ontostore.open(options.store) as store:
        ontology = store.ontology()
        label = {concept.id: concept.label for concept in ontology.concepts}
        placed = {end for edge in ontology.edges for end in (edge.subject, edge.object)}
        loose = [concept.label for concept in ontology.concepts if concept.id not in placed]
        kinds = [(label[e.subject], label[e.object]) for e in ontology.edges if e.relation is Relation.IS_A]
        commonest = max(ontology.concepts, key=lambda concept: concept.count)
        print(
            f"{len(label):,} concepts, {len(ontology.edges):,} edges; the commonest has {commonest.count:,} items\n"
        )
        del ontology
        pick = random.Random(0).choice
        decisions: dict[str, Callable[[], object]] = {
            "reject": lambda: store.reject(*pick(kinds)),
            "accept": lambda: store.accept(pick(loose), pick(kinds)[1]),
            "block": lambda: store.block(pick(kinds)[0]),
            "merge two tags": lambda: store.merge(pick(loose), pick(kinds)[0]),
            "merge into the commonest tag": lambda: store.merge(pick(loose), commonest.label),
            "reject, as a command": lambda: subprocess.run(
                [command, "reject", "--store", options.store, "--", *pick(kinds)],
                check=True,
                capture_output=True,
            ),
        }
        print("| Decision | Median | Slowest | Its undo, median |\n|---|---|---|---|")
        for name, decide in decisions.items():
            # The first is left out: Neo4j plans each query once after it starts.
            _, *times = [(seconds(decide), seconds(store.undo)) for _ in range(options.repeats + 1)]
            taken, undone = zip(*times, strict=True)
            median = statistics.median
            print(
                f"| {name} | {median(taken):.2f} s | {max(taken):.2f} s | {median(undone):.2f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
