// All that a run proposed, as compressed JSON. What is below the run's own threshold comes only if asked for.
MATCH (:Run {id: $id})-[:GAVE]->(result:RunResult)
RETURN result.data AS data, CASE WHEN $least < result.least THEN result.unsure END AS unsure
