// The concept with this normalised name, or with a spelling that has it.
CALL {
  MATCH (tag:Tag {name: $name}) RETURN tag
  UNION MATCH (:Spelling {name: $name})-[:SPELLS]->(tag:Tag) RETURN tag
}
RETURN tag.id AS id, tag.label AS label, tag.name AS name, tag.count AS count, tag.synthetic AS synthetic,
       tag.aliases AS aliases, tag.alias_reasons AS alias_reasons,
       tag.definition AS definition, tag.scope_note AS scope_note
ORDER BY synthetic, id LIMIT 1
