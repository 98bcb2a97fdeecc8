// Every concept of the current ontology.
MATCH (tag:Tag) RETURN properties(tag) AS facts
