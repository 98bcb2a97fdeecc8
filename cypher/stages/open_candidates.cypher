// The candidates that no stage has decided yet.
MATCH (first:DraftTag)-[candidate:CANDIDATE]->(second)
WHERE candidate.decided_by IS NULL
RETURN first.id AS first, first.name AS first_name, first.count AS first_count,
       second.id AS second, second.name AS second_name, second.count AS second_count,
       properties(candidate) AS facts
ORDER BY first, second
