// Each spelling with the items that carry it, and how often each was given it.
MATCH (spelling:Spelling)
CALL {
  WITH spelling MATCH (spelling)<-[given:TAGGED]-(item:Item)
  RETURN collect(item.id) AS items, collect(given.count) AS counts
}
RETURN spelling.text AS text, items, counts
