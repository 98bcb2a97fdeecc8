// The items that carry a tag or any kind of it.
WITH 'cheese' AS label
MATCH (:Tag {label: label})<-[:IS_A*0..]-(tag:Tag)
WITH DISTINCT tag
MATCH (tag)<-[:SPELLS]-(:Spelling)<-[:TAGGED]-(item:Item)
RETURN item.id AS item, item.title AS title, collect(DISTINCT tag.label) AS tags
ORDER BY item LIMIT 100
