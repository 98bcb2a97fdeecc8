// A run that reuses the current concepts takes over the edges that it keeps.
MATCH (:Tag)-[edge:IS_A|HAS_A]->(:Tag) WHERE edge.run IS NULL OR edge.run <> $run SET edge.run = $run
