// Someone else's node under a label that decisions write to. It skips the items, which may be millions.
MATCH (n:Tag|HiddenTag|Run|Decision|Release|Ontostore|OntostoreWriter)
WHERE n.ontostore IS NULL
RETURN labels(n) AS labels LIMIT 1
