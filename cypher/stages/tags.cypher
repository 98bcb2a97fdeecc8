// The draft's concepts.
MATCH (tag:DraftTag) RETURN tag.id AS id, tag.name AS name, tag.count AS count
