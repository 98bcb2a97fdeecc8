// Remember each published id and label, so that later runs use them again.
MATCH (tag:Tag)
MERGE (m:MintedId {id: tag.id})
  ON CREATE SET m.run = $run, m.count = tag.count, m.labels = [tag.label], m.ontostore = $generation
WITH m, tag WHERE NOT tag.label IN m.labels
SET m.labels = m.labels + tag.label
