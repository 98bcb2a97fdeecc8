// The counts of regrouped concepts.
UNWIND $counts AS counted
MATCH (tag:Tag {id: counted.id})
SET tag.count = counted.items
