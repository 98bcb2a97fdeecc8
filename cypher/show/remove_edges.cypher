// Each of $edges is [subject, relation, object].
UNWIND $edges AS key
MATCH (subject:Tag {id: key[0]})
MATCH (subject)-[edge:IS_A|HAS_A]->(object)
WHERE type(edge) = key[1] AND object.id = key[2]
DELETE edge
