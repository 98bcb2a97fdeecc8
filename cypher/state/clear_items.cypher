// Items go first, since they hold most relationships and few each.
// A node that someone else's relationship points to loses its label, and is not deleted.
MATCH (n:DraftItem|RetiredItem)
WITH n LIMIT 2000
FOREACH (ours IN [(n)-[r:TAGGED]->() | r] | DELETE ours)
REMOVE n:DraftItem:RetiredItem
WITH n, EXISTS { (n)--() } AS linked
FOREACH (_ IN CASE WHEN linked THEN [] ELSE [1] END | DELETE n)
RETURN count(*) AS nodes
