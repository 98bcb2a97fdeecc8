// Every id ever published, with the labels that it has had, oldest first, and its spellings if it is current.
// One row is quicker to send than thousands.
MATCH (m:MintedId)
OPTIONAL MATCH (tag:Tag {id: m.id})
RETURN collect(m {.id, .labels, .run, .count, current: tag IS NOT NULL, aliases: coalesce(tag.aliases, [])}) AS minted
