// A run's concepts, each joined to its spellings. They become :Tag when the run is published.
UNWIND $tags AS facts
CREATE (tag:DraftTag {ontostore: $generation})
SET tag += facts
WITH tag, facts
UNWIND facts.aliases AS alias
MATCH (spelling:Spelling {text: alias})
CREATE (spelling)-[:SPELLS]->(tag)
