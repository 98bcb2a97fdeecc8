// Run in one transaction: a backup's records take their labels.
MATCH (n:DraftRecord {kind: 'Run'}) REMOVE n:DraftRecord, n.kind SET n:Run;
MATCH (n:DraftRecord {kind: 'Decision'}) REMOVE n:DraftRecord, n.kind SET n:Decision;
MATCH (n:DraftRecord {kind: 'Release'}) REMOVE n:DraftRecord, n.kind SET n:Release;
MATCH (n:DraftRecord {kind: 'MintedId'}) REMOVE n:DraftRecord, n.kind SET n:MintedId;
MATCH (n:DraftRecord {kind: 'RunResult'})
MATCH (run:Run {id: n.of_run})
CREATE (run)-[:GAVE]->(n)
REMOVE n:DraftRecord, n.kind, n.of_run SET n:RunResult;
