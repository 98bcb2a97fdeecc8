// Ids that another store minted. What this store knows of an id comes first.
UNWIND $minted AS record
MERGE (m:MintedId {id: record.id})
  ON CREATE SET m += record, m.ontostore = $generation
SET m.labels = m.labels + [label IN record.labels WHERE NOT label IN m.labels],
    m.iris = m.iris + [iri IN record.iris WHERE NOT iri IN m.iris]
