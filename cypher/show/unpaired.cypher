// Those of these concepts that need pairs counted, with the partners that the run gave them.
UNWIND $ids AS id
MATCH (tag:Tag {id: id})
WITH tag, [(tag)-[:PARKED_PAIR]-(other:Tag) | other.id] AS partners
WHERE tag.regrouped OR size(partners) > 0
RETURN tag.id AS id, tag.count AS count, tag.regrouped AS regrouped, partners
