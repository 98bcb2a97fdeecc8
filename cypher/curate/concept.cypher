// The concept with this id.
MATCH (tag:Tag {id: $id})
RETURN tag.id AS id, tag.label AS label, tag.name AS name, tag.count AS count, tag.synthetic AS synthetic,
       tag.aliases AS aliases, tag.alias_reasons AS alias_reasons,
       tag.definition AS definition, tag.scope_note AS scope_note
