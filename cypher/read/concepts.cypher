// Every concept of the current ontology, in pages. One that a writer retires meanwhile is left out.
MATCH (tag:Tag)
WITH collect(tag) AS tags
UNWIND range(0, size(tags) - 1, $page) AS start
RETURN [tag IN tags[start..start + $page] WHERE tag:Tag | properties(tag)] AS rows
