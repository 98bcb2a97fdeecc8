// A release's whole ontology, packed.
MATCH (release:Release {name: $name}) RETURN release.data AS data
