// Each concept's commoner neighbours: the company from which its meaning is read.
MATCH (tag:DraftTag)
RETURN tag.id AS id, [(tag)-[:CO_OCCURS]->(other) | other.id] AS commoner
