// Every record but the results of runs, and without a release's packed ontology.
MATCH (n:Run) RETURN 'Run' AS label, n {.*, ontostore: null} AS facts
UNION ALL MATCH (n:Release) RETURN 'Release' AS label, n {.name, .run} AS facts
UNION ALL MATCH (n:Decision) RETURN 'Decision' AS label, n {.*, ontostore: null} AS facts
UNION ALL MATCH (n:MintedId) RETURN 'MintedId' AS label, n {.*, ontostore: null} AS facts
