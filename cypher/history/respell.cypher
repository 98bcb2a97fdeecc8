// Join redrafted concepts to a backup's spellings, which were still drafts when the concepts were written.
MATCH (tag:DraftTag)
UNWIND tag.aliases AS alias
MATCH (spelling:Spelling {text: alias})
MERGE (spelling)-[:SPELLS]->(tag)
