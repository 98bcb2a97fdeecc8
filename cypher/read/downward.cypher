// The kinds and parts of these concepts, most used first.
UNWIND $ids AS id
MATCH (tag:Tag {id: id})-[edge:IS_A|HAS_A]-(below:Tag)
WHERE (type(edge) = 'IS_A') = (endNode(edge) = tag)
RETURN id AS above, below.id AS id, below.label AS label, below.count AS count, below.synthetic AS synthetic,
       type(edge) AS relation, edge.confidence AS confidence
ORDER BY relation DESC, count DESC, id
