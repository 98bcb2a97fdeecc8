// The items of a concept and of its descendants, those given the tags most often first.
MATCH (:Tag {id: $id})<-[:IS_A*0..]-(tag:Tag)
WITH DISTINCT tag
MATCH (tag)<-[:SPELLS]-(:Spelling)<-[given:TAGGED]-(item:Item)
WITH item, sum(given.count) AS count, collect(DISTINCT tag.label) AS tags
ORDER BY count DESC, item.id LIMIT $limit
RETURN item.id AS item, item.title AS title, item.link AS link, count, tags
