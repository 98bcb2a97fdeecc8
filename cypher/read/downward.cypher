// The kinds and parts of these concepts, most used first.
UNWIND $ids AS id
MATCH (tag:Tag {id: id})-[edge:IS_A|HAS_A]-(below:Tag)
WHERE (type(edge) = 'IS_A') = (endNode(edge) = tag)
WITH below {.id, .label, .count, .synthetic, above: id, relation: type(edge), confidence: edge.confidence} AS row
ORDER BY row.relation DESC, row.count DESC, row.id
RETURN collect(row) AS rows
