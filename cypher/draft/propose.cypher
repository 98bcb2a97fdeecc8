// A stage's verdict with its evidence. It reads as the edge would: `dog PROPOSED {relation: 'IS_A'} animal`.
UNWIND $edges AS edge
MATCH (subject:DraftTag {id: edge.subject})
MATCH (object:DraftTag {id: edge.object})
CREATE (subject)-[proposal:PROPOSED]->(object)
SET proposal = edge.facts
