// The concepts of the run under way.
MATCH (tag:DraftTag) RETURN tag {.*, ontostore: null} AS facts ORDER BY tag.id
