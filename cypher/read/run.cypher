// A run's record, without its times.
MATCH (run:Run {id: $id})
RETURN run.id AS id, run.digest AS digest, run.method AS method, run.parameters AS parameters,
       run.input_digest AS input_digest, run.version AS version
