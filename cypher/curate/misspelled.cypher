// A loaded spelling must lead to the one concept that lists it, or its items are not found.
MATCH (tag:Tag)
UNWIND tag.aliases AS alias
MATCH (spelling:Spelling {text: alias})
WHERE [(spelling)-[:SPELLS]->(other:Tag) | other] <> [tag]
RETURN alias AS text, tag.label AS label
