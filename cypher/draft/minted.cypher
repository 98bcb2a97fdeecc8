// Every id ever published, with the labels that it has had, oldest first, and its spellings if it is current.
MATCH (m:MintedId)
OPTIONAL MATCH (tag:Tag {id: m.id})
RETURN m.id AS id, m.labels AS labels, m.run AS run, m.count AS count, tag IS NOT NULL AS current,
       coalesce(tag.aliases, []) AS aliases
