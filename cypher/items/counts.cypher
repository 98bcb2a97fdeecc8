// How many items carry any spelling of each group.
UNWIND $groups AS group
CALL {
  WITH group
  UNWIND group.aliases AS alias
  MATCH (:Spelling {text: alias})<-[:TAGGED]-(item)
  RETURN count(DISTINCT item) AS items
}
RETURN group.id AS id, items
