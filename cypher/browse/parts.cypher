// What a tag has, itself or through what it is a kind of.
WITH 'eggs' AS label
MATCH (:Tag {label: label})-[:IS_A*0..]->(whole:Tag)-[edge:HAS_A]->(part:Tag)
RETURN DISTINCT part.label AS part, whole.label AS whole, edge.true_part AS true_part, edge.confidence AS confidence
ORDER BY confidence DESC, part
