// The edges of the ontology that is being replaced.
MATCH (:Tag)-[edge:IS_A|HAS_A]->(:Tag) DELETE edge
