// Every concept with its spellings, for counting pairs in the raw files.
MATCH (tag:Tag) RETURN tag.id AS id, tag.count AS count, tag.regrouped AS regrouped, tag.aliases AS aliases
