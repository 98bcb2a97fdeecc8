// Edges of a large run, written ahead of its switch. They join no :Tag until then.
UNWIND $edges AS edge
MATCH (subject:DraftTag {id: edge.subject})
MATCH (object:DraftTag {id: edge.object})
FOREACH (_ IN CASE edge.relation WHEN 'IS_A' THEN [1] ELSE [] END |
  CREATE (subject)-[r:IS_A]->(object) SET r = edge.facts)
FOREACH (_ IN CASE edge.relation WHEN 'HAS_A' THEN [1] ELSE [] END |
  CREATE (subject)-[r:HAS_A]->(object) SET r = edge.facts)
