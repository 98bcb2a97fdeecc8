// The verdicts on pairs of the run under way, each as [first, second, facts].
MATCH (first:DraftTag)-[candidate:CANDIDATE]->(second)
RETURN collect([first.id, second.id, properties(candidate)]) AS candidates
