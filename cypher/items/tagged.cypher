// Every item with its spellings.
MATCH (item:Item)
RETURN item.id AS id, [(item)-[:TAGGED]->(spelling) | spelling.text] AS spellings
ORDER BY id
