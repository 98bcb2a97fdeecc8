// The edges most worth checking: the least sure first, and among them the most used tags.
MATCH (one:Tag)-[edge:IS_A|HAS_A]->(other:Tag)
RETURN one.label AS subject, type(edge) AS relation, other.label AS object, edge.confidence AS confidence
ORDER BY confidence, one.count DESC, subject, object LIMIT 25
