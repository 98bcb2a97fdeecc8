// Every id ever published, in pages. In `iris`, the empty text stands for the IRI that the id itself gives.
MATCH (m:MintedId)
WITH m ORDER BY m.id
WITH collect(m) AS minted
UNWIND range(0, size(minted) - 1, $page) AS start
RETURN [m IN minted[start..start + $page] | m {.id, .labels, .run, .count, iris: coalesce(m.iris, [''])}] AS rows
