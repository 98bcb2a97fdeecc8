// Every edge of the current ontology.
MATCH (subject:Tag)-[edge:IS_A|HAS_A]->(object:Tag)
RETURN subject.id AS subject, type(edge) AS relation, object.id AS object, properties(edge) AS facts
