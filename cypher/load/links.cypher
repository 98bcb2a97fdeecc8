// The other tags of items that are written already, given as in items.cypher.
UNWIND range(0, size($spellings) - 1) AS position
MATCH (spelling) WHERE elementId(spelling) = $spellings[position]
WITH spelling ORDER BY position
WITH collect(spelling) AS spellings
UNWIND range(0, size($items) - 1) AS i
MATCH (item) WHERE elementId(item) = $items[i]
UNWIND range($start[i], $start[i + 1] - 1) AS j
WITH item, j, spellings[$position[j]] AS spelling
CREATE (item)-[:TAGGED {count: $count[j]}]->(spelling)
