// The published edges, with their provenance.
UNWIND $edges AS edge
MATCH (subject:Tag {id: edge.subject})
MATCH (object:Tag {id: edge.object})
FOREACH (_ IN CASE edge.relation WHEN 'IS_A' THEN [1] ELSE [] END |
  CREATE (subject)-[r:IS_A]->(object) SET r = edge.facts)
FOREACH (_ IN CASE edge.relation WHEN 'HAS_A' THEN [1] ELSE [] END |
  CREATE (subject)-[r:HAS_A]->(object) SET r = edge.facts)
