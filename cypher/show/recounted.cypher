// The partners that an earlier recount gave these concepts.
UNWIND $ids AS id
MATCH (tag:Tag {id: id})
RETURN id, [(tag)-[:CO_OCCURS {recounted: true}]-(other:Tag) | other.id] AS partners
