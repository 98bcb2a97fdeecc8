"""How long each kind of decision takes on a built store. Every decision is undone again.

python benchmarks/decision_speed.py --store DIR
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

import ontostore
from ontostore.model import Relation
from ontostore.server import LocalServer


def seconds(work: Callable[[], object], server: psutil.Process) -> tuple[float, float]:
    """By the clock, and of processor time in the client and the server together."""

    def now() -> tuple[float, float]:
        return time.perf_counter(), sum(psutil.Process().cpu_times()[:4]) + sum(server.cpu_times()[:2])

    started = now()
    work()
    ended = now()
    return ended[0] - started[0], ended[1] - started[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", required=True)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with ontostore.open(options.store) as store, tempfile.TemporaryDirectory() as bytecode:
        # pip compiles what it installs. Without that, each command would compile the driver again.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}

        def command(verb: str, *tags: str) -> None:
            words = [sys.executable, "-m", "ontostore", verb, "--store", options.store, "--", *tags]
            subprocess.run(words, check=True, capture_output=True, env=environment)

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
            "reject, as a command": lambda: command("reject", *pick(kinds)),
            "merge two tags, as a command": lambda: command("merge", pick(loose), pick(kinds)[0]),
            "merge into the commonest tag, as a command": lambda: command(
                "merge", pick(loose), commonest.label
            ),
        }
        server = psutil.Process(LocalServer(Path(options.store)).status().pid)
        print("| Decision | Clock | Processor |\n|---|---|---|")
        for name, decide in decisions.items():
            times = []
            for _ in range(options.repeats + 1):
                times.append(seconds(decide, server))
                store.undo()
            # The first is left out: Neo4j plans each query once after it starts.
            clock, processor = map(statistics.median, zip(*times[1:], strict=True))
            print(f"| {name} | {clock:.2f} s | {processor:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
