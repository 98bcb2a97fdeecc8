// Pairs counted over the loaded items, in place of the run's.
UNWIND $pairs AS pair
MATCH (rarer:Tag {id: pair.rarer})
MATCH (commoner:Tag {id: pair.commoner})
CREATE (rarer)-[:CO_OCCURS {count: pair.count, recounted: true}]->(commoner)
