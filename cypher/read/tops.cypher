// Concepts with no parent: the tops have kinds or parts, and the unplaced have no edge at all.
MATCH (tag:Tag) WHERE NOT EXISTS { (tag)-[:IS_A]->() }
WITH tag, EXISTS { (tag)<-[:IS_A]-() } AS has_kinds, EXISTS { (tag)-[:HAS_A]->() } AS has_parts,
     EXISTS { (tag)<-[:HAS_A]-() } AS is_part
WHERE has_kinds OR NOT is_part
WITH tag {.id, .label, .count, .synthetic, placed: has_kinds OR has_parts} AS row
ORDER BY row.count DESC, row.id
RETURN collect(row) AS rows
