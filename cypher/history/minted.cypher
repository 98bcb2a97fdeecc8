// Every id ever published. In `iris`, the empty text stands for the IRI that the id itself gives.
MATCH (m:MintedId)
RETURN m.id AS id, m.labels AS labels, m.run AS run, m.count AS count, coalesce(m.iris, ['']) AS iris
ORDER BY id
