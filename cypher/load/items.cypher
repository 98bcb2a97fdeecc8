// New items with some of their tags. Item i has the assignments from $start[i] up to $start[i + 1], and each
// names its spelling by position in $spellings, so that a spelling is looked up once for the batch.
UNWIND range(0, size($spellings) - 1) AS position
MATCH (spelling) WHERE elementId(spelling) = $spellings[position]
WITH spelling ORDER BY position
WITH collect(spelling) AS spellings
UNWIND range(0, size($id) - 1) AS i
CREATE (item:DraftItem {id: $id[i], title: $title[i], link: $link[i], ontostore: $generation})
FOREACH (j IN range($start[i], $start[i + 1] - 1) |
  FOREACH (spelling IN [spellings[$position[j]]] | CREATE (item)-[:TAGGED {count: $count[j]}]->(spelling)))
WITH i, item WHERE $unfinished[i]
WITH item ORDER BY i
RETURN collect(elementId(item)) AS nodes
