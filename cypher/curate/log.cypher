// Every decision, oldest first. An undo is one too.
MATCH (decision:Decision) RETURN decision.number AS number, decision.data AS data ORDER BY number
