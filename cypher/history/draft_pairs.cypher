// The co-occurrences and candidate pairs that start at these concepts of the run under way.
UNWIND $ids AS id
MATCH (tag:DraftTag {id: id})
CALL {
  WITH tag
  MATCH (tag)-[pair:CO_OCCURS]->(other)
  RETURN collect(other.id) AS others, collect(pair.count) AS counts
}
RETURN id, others, counts, [(tag)-[c:CANDIDATE]->(other) | [other.id, properties(c)]] AS candidates
