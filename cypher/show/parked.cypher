// These concepts, each with the partners whose pair from the run is parked.
UNWIND $ids AS id
MATCH (tag:Tag {id: id})
RETURN id, tag.count AS count, tag.regrouped AS regrouped, [(tag)-[:PARKED_PAIR]-(other:Tag) | other.id] AS partners
