// Records from a backup. `kind` is the label that each takes when the restore becomes current.
UNWIND $nodes AS facts
CREATE (n:DraftRecord)
SET n = facts, n.ontostore = $generation
