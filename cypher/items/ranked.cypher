// The items that have at least $least of these concepts, or kinds of them. Those with more of the concepts
// come first, then those whose weakest concept was given most often, so that one strong tag cannot carry an item.
UNWIND $ids AS id
MATCH (:Tag {id: id})<-[:IS_A*0..]-(tag:Tag)
WITH DISTINCT id, tag
MATCH (tag)<-[:SPELLS]-(:Spelling)<-[given:TAGGED]-(item:Item)
WITH item, id, sum(given.count) AS strength, collect(DISTINCT tag.label) AS labels
WITH item, count(*) AS matched, min(strength) AS weakest, sum(strength) AS count, collect(labels) AS lists
WHERE matched >= $least
WITH item, count, lists ORDER BY matched DESC, weakest DESC, count DESC, item.id LIMIT $limit
RETURN collect([item.id, item.title, item.link, count,
                reduce(tags = [], labels IN lists | tags + [label IN labels WHERE NOT label IN tags])]) AS rows
