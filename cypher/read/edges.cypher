// Every edge of the current ontology, in pages. One whose ends a writer retires meanwhile is left out.
MATCH (subject:Tag)-[edge:IS_A|HAS_A]->(object:Tag)
WITH collect({subject: subject, relation: type(edge), object: object, edge: edge}) AS found
UNWIND range(0, size(found) - 1, $page) AS start
RETURN [each IN found[start..start + $page] WHERE each.subject:Tag AND each.object:Tag |
         {subject: each.subject.id, relation: each.relation, object: each.object.id, facts: properties(each.edge)}] AS rows
