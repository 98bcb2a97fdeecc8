// Append to the log.
UNWIND $decisions AS facts
CREATE (decision:Decision {ontostore: $generation})
SET decision += facts
