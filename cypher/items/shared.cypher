// How many items carry both concepts. $first should be the rarer.
MATCH (:Tag {id: $second})<-[:SPELLS]-(spelling:Spelling)
WITH collect(spelling) AS others
MATCH (:Tag {id: $first})<-[:SPELLS]-(:Spelling)<-[:TAGGED]-(item:Item)
WHERE any(other IN others WHERE EXISTS { (item)-[:TAGGED]->(other) })
RETURN count(DISTINCT item) AS items
