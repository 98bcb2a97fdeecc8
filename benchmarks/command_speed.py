"""Time the browsing commands against starting Python and running RETURN 1 with the driver.

python -m benchmarks.command_speed [STORE...]
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import ontostore
from benchmarks.timing import STORE_HELP, built, command, print_table, python, running, stopwatch
from ontostore.model import Relation

SITES = ["cooking", "bibsonomy", "math", "goodbooks"]
MOST_RATIO = 1.5
BASELINE = "The driver alone"
BARE_DRIVER = """
import sys, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", open(sys.argv[2]).read().strip())) as driver:
    driver.execute_query("RETURN 1")
"""
QUERY = "MATCH (c:Tag)-[:IS_A]->(:Tag {id: $id}) RETURN c.label"


def cases(folder: Path) -> dict[str, Callable[[], None]]:
    """The common tag is the most used of all, and the broad one is the most used that has kinds."""
    with ontostore.open(folder) as store:
        ontology = store.ontology()
        ranked = [c.id for c in sorted(ontology.concepts, key=lambda c: -c.count) if not c.synthetic]
        kinds = {edge.object: edge.subject for edge in ontology.edges if edge.relation is Relation.IS_A}
        common, rare, broad = ranked[0], ranked[-1], next(id for id in ranked if id in kinds)

        def unlinked(ids: list[str]) -> tuple[str, str]:
            """A pair of which the run stored nothing, so that `explain` works it out."""
            pairs = ((first, second) for n, second in enumerate(ids) for first in ids[:n])
            return next(pair for pair in pairs if store.explain(*pair).stage == "candidates")

        words = {
            "`--help`": ("tree", "--help"),
            "`tree`": ("tree",),
            "`tree --json`": ("tree", "--json"),
            "`tree` of a broad tag": ("tree", broad),
            "`tree` of a rare tag": ("tree", rare),
            "`explain` an edge": ("explain", kinds[broad], broad),
            "`explain` no edge, common tags": ("explain", *unlinked(ranked)),
            "`explain` no edge, rare tags": ("explain", *unlinked(ranked[::-1])),
            "`items` of a rare tag": ("items", rare),
            "`items` of the commonest tag, 20": ("items", common, "--limit", 20),
            "`items` of the commonest tag, all": ("items", common),
            "`query`": ("query", QUERY, "--param", f"id={broad}"),
        }
    return {name: partial(command, folder, *each) for name, each in words.items()}


def measure(folder: Path, repeats: int, processor: bool) -> dict[str, float]:
    with running(folder) as server:
        status = server.status()
        seconds = stopwatch(status.pid, processor=processor)
        works = {BASELINE: partial(python, "-c", BARE_DRIVER, status.uri, status.password_file)}
        works |= cases(folder)
        times = defaultdict(list)
        # In turns, so that a busy moment slows each alike.
        for _ in range(repeats + 1):
            for name, work in works.items():
                times[name].append(seconds(work))
    # The first is left out: Neo4j plans each query once after it starts.
    return {name: median(each[1:]) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="*", default=SITES, metavar="STORE", help=STORE_HELP)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--processor", action="store_true", help="processor time, Neo4j's included")
    options = parser.parse_args()
    results = [measure(built(name), options.repeats, options.processor) for name in options.stores]
    print_table(
        ["Command", *(Path(name).name for name in options.stores)],
        (
            [name, *(f"{each[name]:.2f} s, {each[name] / each[BASELINE]:.1f}×" for each in results)]
            for name in results[0]
        ),
    )
    missed = [
        name for name in results[0] if any(each[name] > MOST_RATIO * each[BASELINE] for each in results)
    ]
    print(f"\nOver {MOST_RATIO}×: {'; '.join(missed) or 'none'}")


if __name__ == "__main__":
    main()
