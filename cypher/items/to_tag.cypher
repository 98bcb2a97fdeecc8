// Items to show to participants: those with a title, the most tagged first.
MATCH (item:Item) WHERE item.title IS NOT NULL
WITH item ORDER BY COUNT { (item)-[:TAGGED]->() } DESC, item.id LIMIT $limit
RETURN item.id AS item, item.title AS title, item.link AS link
