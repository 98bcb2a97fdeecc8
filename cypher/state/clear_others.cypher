// Some of the other leftovers, in the manner of clear_items. Only a large run leaves them any IS_A or HAS_A.
MATCH (n:DraftSpelling|DraftTag|DraftSetAside|DraftRecord|OntostoreRetired)
WITH n LIMIT $nodes
WITH collect(n) AS nodes
CALL {
  WITH nodes UNWIND nodes AS n
  MATCH (n)-[ours:SPELLS|CO_OCCURS|PARKED_PAIR|CANDIDATE|PROPOSED|GAVE|IS_A|HAS_A]-(other)
  WHERE NOT ours:IS_A|HAS_A OR other:DraftTag|OntostoreRetired
  WITH DISTINCT ours LIMIT $most
  DELETE ours
  RETURN count(*) AS cut
}
CALL {
  WITH nodes, cut UNWIND CASE WHEN cut < $most THEN nodes ELSE [] END AS n
  REMOVE n:DraftSpelling:DraftTag:DraftSetAside:DraftRecord:OntostoreRetired
  WITH n WHERE NOT EXISTS { (n)--() }
  DELETE n
}
RETURN size(nodes) AS nodes
