// The run's proposals so far, in order of precedence.
MATCH (subject:DraftTag)-[p:PROPOSED]->(object)
RETURN subject.id AS subject, p.relation AS relation, object.id AS object, properties(p) AS facts
ORDER BY p.position
