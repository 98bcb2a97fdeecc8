// Locks the claim for this transaction, and returns a row only if the claim is still ours.
MATCH (writer:OntostoreWriter {id: $lane})
SET writer.seen = timestamp()
WITH writer WHERE writer.ontostore = $generation
RETURN true AS ours
