// Every concept of the current ontology.
MATCH (tag:Tag)
RETURN tag.id AS id, tag.label AS label, tag.aliases AS aliases, tag.count AS count, tag.synthetic AS synthetic
