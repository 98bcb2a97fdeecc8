// A release keeps a copy of the ontology, so that later decisions cannot change it.
MERGE (release:Release {name: $name})
  ON CREATE SET release.run = $run, release.data = $data, release.ontostore = $generation
