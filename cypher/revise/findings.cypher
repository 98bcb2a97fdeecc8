// Run in one transaction: the current run's pairs, proposals and verdicts become the new run's.
// A pair is [rarer, commoner, count], and a proposal [subject, relation, object, facts].
UNWIND $lost_pairs AS pair
MATCH (rarer:Tag {id: pair[0]})-[lost:CO_OCCURS]->(commoner) WHERE commoner.id = pair[1]
DELETE lost;
UNWIND $pairs AS pair
MATCH (rarer:Tag {id: pair[0]})
MATCH (commoner:Tag {id: pair[1]})
MERGE (rarer)-[found:CO_OCCURS]->(commoner)
SET found.count = pair[2];
UNWIND $lost_proposals AS edge
MATCH (subject:Tag {id: edge[0]})-[lost:PROPOSED {relation: edge[1]}]->(object) WHERE object.id = edge[2]
DELETE lost;
UNWIND $proposals AS edge
MATCH (subject:Tag {id: edge[0]})
MATCH (object:Tag {id: edge[2]})
MERGE (subject)-[proposal:PROPOSED {relation: edge[1]}]->(object)
SET proposal = edge[3];
MATCH (:Tag)-[candidate:CANDIDATE]->() DELETE candidate;
UNWIND $candidates AS pair
MATCH (first:Tag {id: pair[0]})
MATCH (second:Tag {id: pair[1]})
CREATE (first)-[candidate:CANDIDATE]->(second)
SET candidate = pair[2];
