// Everything that a tag is a kind of, nearest first. Put your own tag in the first line.
WITH 'cheddar' AS label
MATCH path = (:Tag {label: label})-[:IS_A*]->(ancestor:Tag)
RETURN ancestor.label AS ancestor, min(length(path)) AS steps
ORDER BY steps, ancestor
