// A node that someone else's relationship points to loses its label, and is not deleted.
MATCH (n:DraftSpelling|DraftTag|DraftSetAside|DraftRecord|OntostoreRetired)
WITH n LIMIT 2000
FOREACH (ours IN [(n)-[r:SPELLS|CO_OCCURS|PARKED_PAIR|CANDIDATE|PROPOSED|GAVE]-() | r] | DELETE ours)
REMOVE n:DraftSpelling:DraftTag:DraftSetAside:DraftRecord:OntostoreRetired
WITH n, EXISTS { (n)--() } AS linked
FOREACH (_ IN CASE WHEN linked THEN [] ELSE [1] END | DELETE n)
RETURN count(*) AS nodes
