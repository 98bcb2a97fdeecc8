"""Time the OWL and SKOS exports against building and serialising the same triples with rdflib.

    python benchmarks/export_speed.py [--concepts 100000]

Each measurement has a process of its own. Memory is that process's peak, the ontology included.
"""

import argparse
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from ontostore import export
from ontostore.model import Concept, Edge, Evidence, Ontology, Relation, Run

RDFLIB_SYNTAXES = {"rdfxml": "xml", "turtle": "turtle"}
MIN_SPEED_UP = 5
MAX_MEMORY_SHARE = 0.25


def invented_ontology(size: int) -> Ontology:
    """A fifth of the concepts have no parent, and a fifth have two. One edge in ten is HAS_A."""
    chance = random.Random(0)
    concepts = [
        Concept(f"tag-{n:07}", f"tag {n}", (f"tag {n}", f"Tag-{n}"), chance.randint(5, 5000))
        for n in range(size)
    ]
    edges = []
    for n in range(10, size):
        for parent in chance.sample(range(n // 4 + 2), chance.choice((0, 1, 1, 1, 2))):
            narrower, broader = concepts[n].id, concepts[parent].id
            confidence = chance.random()
            evidence: Evidence = {"together": chance.randint(2, 900), "lift": chance.random()}
            facts = confidence, "patterns", evidence
            if chance.random() < 0.1:
                edges.append(Edge(broader, Relation.HAS_A, narrower, *facts, true_part=chance.random() < 0.5))
            else:
                edges.append(Edge(narrower, Relation.IS_A, broader, *facts))
    edges.sort(key=lambda edge: (edge.subject, edge.relation, edge.object))
    return Ontology(concepts, edges, Run(1, "0" * 16, "invented", {}, "0" * 16, "0"))


def measure(size: int, format: str, syntax: str, with_rdflib: bool) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    ontology = invented_ontology(size)
    with tempfile.TemporaryFile() as file:
        start = time.perf_counter()
        if with_rdflib:
            export.to_rdflib(ontology, format).serialize(file, format=RDFLIB_SYNTAXES[syntax])
        else:
            export.write(ontology, format, file, syntax)
        file.flush()
        seconds = time.perf_counter() - start
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--concepts", type=int, default=100_000)
    size = parser.parse_args().concepts
    print("| Export | ontostore | rdflib | Speed-up | Share of memory |\n|---|---|---|---|---|")
    met = True
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for format in ("owl", "skos"):
            for syntax in export.FORMATS[format].syntaxes:
                seconds, memory = pool.submit(measure, size, format, syntax, False).result()
                rdflib_seconds, rdflib_memory = pool.submit(measure, size, format, syntax, True).result()
                speed_up, share = rdflib_seconds / seconds, memory / rdflib_memory
                met = met and speed_up >= MIN_SPEED_UP and share <= MAX_MEMORY_SHARE
                print(
                    f"| {format}, {syntax} | {seconds:.2f} s, {memory:.0f} MB "
                    f"| {rdflib_seconds:.1f} s, {rdflib_memory:.0f} MB | {speed_up:.0f}× | {share:.0%} |",
                    flush=True,
                )
    verdict = "met" if met else "missed"
    print(f"\nTarget of {MIN_SPEED_UP}× in {MAX_MEMORY_SHARE:.0%} of the memory: {verdict}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
