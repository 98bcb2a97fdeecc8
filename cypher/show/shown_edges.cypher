// Enough of every edge to tell whether it must be written again.
MATCH (subject:Tag)-[edge:IS_A|HAS_A]->(object:Tag)
RETURN collect([subject.id, type(edge), object.id, edge.confidence, edge.stage]) AS edges
