"""Reading the current ontology, and the results of runs, from the graph."""

import zlib
from dataclasses import astuple

import orjson

from ontostore.errors import StoreError
from ontostore.graph.database import Database, Row
from ontostore.graph.queries import cypher
from ontostore.graph.state import State
from ontostore.model import Concept, Edge, Evidence, Ontology, Relation, Result, Run

_NOT_EVIDENCE = frozenset({"confidence", "stage", "true_part", "run", "relation", "position"})


def select(database: Database, query: str, /, **parameters: object) -> list[Row]:
    """The rows of cypher/QUERY.cypher, which only reads."""
    return database.read(lambda transaction: transaction.rows(cypher(query), **parameters))


def properties_of(edge: Edge) -> Evidence:
    part = {"true_part": edge.true_part} if edge.relation is Relation.HAS_A else {}
    return {**edge.evidence, **part, "confidence": edge.confidence, "stage": edge.stage}


def edge_from(row: Row) -> Edge:
    facts = row["facts"]
    return Edge(
        row["subject"],
        Relation(row["relation"]),
        row["object"],
        facts["confidence"],
        facts["stage"],
        {key: facts[key] for key in sorted(facts.keys() - _NOT_EVIDENCE)},
        facts.get("true_part", False),
    )


def concept_from(row: Row) -> Concept:
    return Concept(row["id"], row["label"], tuple(row["aliases"]), row["count"], row["synthetic"])


def current_run(database: Database, state: State) -> Run:
    if state.run is None:
        raise nothing_extracted(state)
    [row] = select(database, "read/run", id=state.run)
    return Run(**row | {"parameters": orjson.loads(row["parameters"])})


def nothing_extracted(state: State) -> StoreError:
    fix = "ontostore extract" if state.batches else "ontostore build FILE"
    return StoreError(f"The store holds no ontology yet; run `{fix}` first.")


def current_ontology(database: Database, state: State) -> Ontology:
    run = current_run(database, state)
    concepts = map(concept_from, select(database, "read/concepts"))
    edges = map(edge_from, select(database, "read/edges"))
    return Ontology(
        sorted(concepts, key=lambda concept: concept.id),
        sorted(edges, key=lambda edge: (edge.subject, edge.relation, edge.object)),
        run,
        state.base_iri,
    )


def packed(result: Result) -> bytes:
    concepts = [astuple(concept) for concept in result.concepts]
    proposals = [(edge.subject, edge.relation, edge.object, properties_of(edge)) for edge in result.proposals]
    return zlib.compress(orjson.dumps([concepts, proposals, result.keep_shortcuts]), 1)


def result_of(database: Database, run: int) -> Result:
    [row] = select(database, "read/result", id=run)
    concepts, proposals, keep_shortcuts = orjson.loads(zlib.decompress(row["data"]))
    keys = ("subject", "relation", "object", "facts")
    return Result(
        [Concept(id, label, tuple(aliases), *rest) for id, label, aliases, *rest in concepts],
        [edge_from(dict(zip(keys, proposal, strict=True))) for proposal in proposals],
        keep_shortcuts,
    )
