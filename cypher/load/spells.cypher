// Join newly loaded spellings to the concepts that already have them as aliases.
UNWIND range(0, size($node) - 1) AS i
MATCH (spelling) WHERE elementId(spelling) = $node[i]
MATCH (tag:Tag {id: $id[i]})
CREATE (spelling)-[:SPELLS]->(tag)
