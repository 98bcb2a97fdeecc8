// Pairs that scored well and were still refused, with the reason, for `explain`.
UNWIND $refusals AS refusal
MATCH (first:DraftTag {id: refusal.first})
MATCH (second:DraftTag {id: refusal.second})
CREATE (first)-[candidate:CANDIDATE {decided_by: 'consistency'}]->(second)
SET candidate += refusal.facts
