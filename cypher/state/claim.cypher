// Become the writer. Waits for a transaction of the previous one that is still running.
MERGE (writer:OntostoreWriter {id: 'writer'})
SET writer.ontostore = $generation
MERGE (state:Ontostore {id: 'state'})
  ON CREATE SET state.format = $format, state.revision = 0, state.ontostore = $generation
