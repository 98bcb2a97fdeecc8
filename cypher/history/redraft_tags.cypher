// An earlier run's concepts, as drafts again.
UNWIND $tags AS facts
CREATE (tag:DraftTag)
SET tag = facts, tag.ontostore = $generation
