// The run's record. Its result is kept packed, so that it can be shaped again with no scoring.
CREATE (run:Run {ontostore: $generation, finished: datetime.realtime()})
SET run += $run
CREATE (run)-[:GAVE]->(:RunResult {data: $data, ontostore: $generation})
