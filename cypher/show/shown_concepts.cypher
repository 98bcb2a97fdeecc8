// The id of every concept, and the whole of those that a decision has changed.
MATCH (tag:Tag)
RETURN collect(tag.id) AS ids, collect(CASE WHEN tag.curated THEN properties(tag) END) AS curated
