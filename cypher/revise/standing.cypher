// The concepts as they stand, hidden ones included.
MATCH (tag:Tag|HiddenTag)
RETURN collect(tag {.*, ontostore: null, hidden: CASE WHEN tag:HiddenTag THEN true END}) AS tags
