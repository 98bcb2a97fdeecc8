// How large the ontology is that is being replaced.
MATCH (:Tag)-[edge:IS_A|HAS_A]->() RETURN count(edge) AS edges
