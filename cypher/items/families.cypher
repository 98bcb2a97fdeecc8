// Each of these concepts with the spellings of itself and of its kinds.
UNWIND $ids AS id
MATCH (:Tag {id: id})<-[:IS_A*0..]-(tag:Tag)
WITH DISTINCT id, tag
RETURN id, tag.label AS label, tag.aliases AS aliases
