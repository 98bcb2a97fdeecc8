// Concepts with no parent: the tops have kinds or parts, and the unplaced have no edge at all.
MATCH (tag:Tag) WHERE NOT EXISTS { (tag)-[:IS_A]->() }
WITH tag, EXISTS { (tag)<-[:IS_A]-() } AS has_kinds, EXISTS { (tag)-[:HAS_A]->() } AS has_parts,
     EXISTS { (tag)<-[:HAS_A]-() } AS is_part
WHERE has_kinds OR NOT is_part
RETURN tag.id AS id, tag.label AS label, tag.count AS count, tag.synthetic AS synthetic,
       has_kinds OR has_parts AS placed
ORDER BY count DESC, id
