// Join redrafted concepts to those of their spellings that are loaded.
MATCH (tag:DraftTag)
UNWIND tag.aliases AS alias
MATCH (spelling:Spelling {text: alias})
CREATE (spelling)-[:SPELLS]->(tag)
