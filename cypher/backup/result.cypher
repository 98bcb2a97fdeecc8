// A run's packed result, with the number of the run.
MATCH (run:Run {id: $id})-[:GAVE]->(result:RunResult) RETURN result {.*, ontostore: null, of_run: run.id} AS facts
