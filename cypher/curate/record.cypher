// Append to the log. A transaction that is tried again after a lost reply adds nothing twice.
OPTIONAL MATCH (known:Decision)
WITH coalesce(max(known.number), 0) AS last
UNWIND [facts IN $decisions WHERE facts.number > last] AS facts
CREATE (decision:Decision {ontostore: $generation})
SET decision += facts
