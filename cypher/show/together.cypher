// How many items a concept shares with each other one.
MATCH (tag:Tag {id: $id})<-[:SPELLS]-()<-[:TAGGED]-(item)
WITH DISTINCT tag, item
MATCH (item)-[:TAGGED]->(spelling)
WITH tag, spelling, collect(item) AS items
MATCH (spelling)-[:SPELLS]->(other:Tag) WHERE other <> tag
WITH other, collect(items) AS lists
CALL {
  WITH lists
  UNWIND CASE size(lists) WHEN 1 THEN [] ELSE lists END AS items
  UNWIND items AS item
  RETURN count(DISTINCT item) AS united
}
RETURN other.id AS id, other.count AS count, other.regrouped AS regrouped,
       CASE size(lists) WHEN 1 THEN size(lists[0]) ELSE united END AS together
