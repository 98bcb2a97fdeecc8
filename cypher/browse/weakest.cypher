// The edges most worth checking: the least sure first, and among them the most used tags.
MATCH (subject:Tag)-[edge:IS_A|HAS_A]->(object:Tag)
RETURN subject.label AS subject, type(edge) AS relation, object.label AS object, edge.confidence AS confidence
ORDER BY confidence, subject.count DESC, subject, object LIMIT 25
