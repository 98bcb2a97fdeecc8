// The run with this number, or that of the release with this name.
MATCH (run:Run {id: $id}) RETURN run.id AS id
UNION
MATCH (release:Release {name: $name}) RETURN release.run AS id
