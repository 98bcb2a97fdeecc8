// A new revision tells readers to read again.
MATCH (state:Ontostore)
SET state.revision = state.revision + 1, state += $changes
