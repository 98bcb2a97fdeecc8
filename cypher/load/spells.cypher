// Join newly loaded spellings to the concepts that already have them as aliases.
UNWIND range(0, size($code) - 1) AS i
MATCH (spelling:DraftSpelling {code: $code[i]})
MATCH (tag:Tag {id: $id[i]})
CREATE (spelling)-[:SPELLS]->(tag)
