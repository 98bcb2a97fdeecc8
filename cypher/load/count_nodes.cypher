// How many nodes a load retires.
MATCH (item:Item) WITH count(item) AS items
OPTIONAL MATCH (spelling:Spelling)
WITH items, count(spelling) AS spellings
RETURN items + spellings AS nodes
