// The edges between two concepts, in either direction, IS_A first.
MATCH (:Tag {id: $first})-[edge:IS_A|HAS_A]-(:Tag {id: $second})
RETURN startNode(edge).id AS subject, type(edge) AS relation, edge.true_part AS true_part
ORDER BY relation DESC
