// A run's packed draft, which is with the run that did the scoring.
MATCH (run:Run {id: $id})
MATCH (:Run {id: run.scored_by})-[:GAVE]->(result:RunResult)
RETURN result.draft AS data
