// Some leftover items. They go first, since they hold most relationships and few each.
// At most $most relationships are deleted, so that the heap holds them, and the nodes only once all have gone.
// A node that someone else's relationship points to loses its label, and is not deleted.
MATCH (n:DraftItem|RetiredItem)
WITH n LIMIT $nodes
WITH collect(n) AS nodes
CALL {
  WITH nodes UNWIND nodes AS n
  MATCH (n)-[ours:TAGGED]->()
  WITH ours LIMIT $most
  DELETE ours
  RETURN count(*) AS cut
}
CALL {
  WITH nodes, cut UNWIND CASE WHEN cut < $most THEN nodes ELSE [] END AS n
  REMOVE n:DraftItem:RetiredItem
  WITH n WHERE NOT EXISTS { (n)--() }
  DELETE n
}
RETURN size(nodes) AS nodes
