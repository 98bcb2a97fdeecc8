// Whether two runs differ only in how they shape one run's scores.
MATCH (first:Run {id: $first}), (second:Run {id: $second})
RETURN first.scored_by = second.scored_by AS same
