// All that a run proposed, as compressed JSON.
MATCH (:Run {id: $id})-[:GAVE]->(result:RunResult) RETURN result.data AS data
