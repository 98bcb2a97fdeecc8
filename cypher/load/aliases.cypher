// The spellings of the current ontology, which stays in place until the next extraction.
MATCH (tag:Tag) RETURN collect([tag.id, tag.aliases]) AS tags
