// One relationship for a pair, from the rarer tag to the commoner. Ends are positions in $ids.
UNWIND range(0, size($ids) - 1) AS position
MATCH (tag:DraftTag {id: $ids[position]})
WITH tag ORDER BY position
WITH collect(tag) AS tags
UNWIND range(0, size($count) - 1) AS i
WITH i, tags[$first[i]] AS rarer, tags[$second[i]] AS commoner
CREATE (rarer)-[:CO_OCCURS {count: $count[i]}]->(commoner)
