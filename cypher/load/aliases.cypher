// The spellings of the current ontology, which stays in place until the next extraction.
MATCH (tag:Tag) RETURN tag.id AS id, tag.aliases AS aliases
