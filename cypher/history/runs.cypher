// Every run, oldest first, with the names that it was released under.
MATCH (run:Run)
OPTIONAL MATCH (release:Release) WHERE release.run = run.id
WITH run, release ORDER BY release.name
WITH run, collect(release.name) AS releases
RETURN run.id AS id, run.method AS method, run.parameters AS parameters, run.digest AS digest,
       run.input_digest AS input_digest, run.version AS version, run.concepts AS concepts, run.edges AS edges,
       toString(datetime.truncate('second', run.started)) AS started,
       toString(datetime.truncate('second', run.finished)) AS finished, releases
ORDER BY id
