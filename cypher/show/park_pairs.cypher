// Run in one transaction, for concepts whose spellings changed. Earlier recounts go, the run's pairs are
// parked if the concept is regrouped, and they return once neither end is.
UNWIND $ids AS id
MATCH (:Tag {id: id})-[pair:CO_OCCURS {recounted: true}]-()
WITH DISTINCT pair
DELETE pair;
UNWIND $ids AS id
MATCH (:Tag {id: id, regrouped: true})-[pair:CO_OCCURS]-()
WITH DISTINCT pair
WITH pair, startNode(pair) AS rarer, endNode(pair) AS commoner
CREATE (rarer)-[:PARKED_PAIR {count: pair.count}]->(commoner)
DELETE pair;
UNWIND $ids AS id
MATCH (tag:Tag {id: id})-[pair:PARKED_PAIR]-(other)
WHERE tag.regrouped IS NULL AND other.regrouped IS NULL
WITH DISTINCT pair
WITH pair, startNode(pair) AS rarer, endNode(pair) AS commoner
CREATE (rarer)-[:CO_OCCURS {count: pair.count}]->(commoner)
DELETE pair;
