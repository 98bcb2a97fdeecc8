// The concept with this normalised name, or with one of these spellings.
MATCH (tag:Tag) WHERE tag.name = $name OR any(text IN $spellings WHERE text IN tag.aliases)
RETURN tag.id AS id, tag.label AS label, tag.name AS name, tag.count AS count, tag.synthetic AS synthetic,
       tag.aliases AS aliases, tag.alias_reasons AS alias_reasons,
       tag.definition AS definition, tag.scope_note AS scope_note
ORDER BY synthetic, id LIMIT 1
