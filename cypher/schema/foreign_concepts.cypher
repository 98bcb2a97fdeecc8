// Someone else's node under a label that runs and decisions write to. It skips the items, which may be a million.
MATCH (n:Tag|HiddenTag|SetAside|Run|RunResult|MintedId|Ontostore|OntostoreWriter|Decision|Release|DraftRecord
        |DraftItem|DraftSpelling|DraftTag|DraftSetAside|RetiredItem|OntostoreRetired)
WHERE n.ontostore IS NULL
RETURN labels(n) AS labels LIMIT 1
