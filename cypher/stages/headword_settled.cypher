// A pair that a headword edge joins is not tested with patterns.
MATCH (tag:DraftTag)-[:PROPOSED]->(head)
MATCH (tag)-[candidate:CANDIDATE]-(head)
WHERE candidate.decided_by IS NULL
SET candidate.decided_by = 'headwords'
