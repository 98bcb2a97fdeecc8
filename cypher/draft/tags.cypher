// A run's concepts, each joined to its spellings. They become :Tag when the run is published.
UNWIND $tags AS facts
CREATE (tag:DraftTag)
SET tag = facts, tag.ontostore = $generation
WITH tag, facts
UNWIND facts.aliases AS alias
MATCH (spelling:Spelling {text: alias})
CREATE (spelling)-[:SPELLS]->(tag)
