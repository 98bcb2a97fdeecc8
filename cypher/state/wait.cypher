// The state, read under its lock: a switch holds that lock until all of its commit is visible.
MATCH (state:Ontostore)
SET state.waiting = true
REMOVE state.waiting
RETURN properties(state) AS state
