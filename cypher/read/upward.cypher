// The edges that lead up from these concepts, to parents and to wholes.
UNWIND $ids AS id
MATCH (tag:Tag {id: id})-[edge:IS_A|HAS_A]-(above:Tag)
WHERE (type(edge) = 'IS_A') = (startNode(edge) = tag)
RETURN startNode(edge).id AS subject, type(edge) AS relation, endNode(edge).id AS object,
       properties(edge) AS facts, above.label AS label
ORDER BY edge.confidence DESC, above.id
