// Someone else's node under one of our labels. Each of ours has the property `ontostore`.
MATCH (n:Item|Spelling|Tag|HiddenTag|SetAside|Run|RunResult|MintedId|Ontostore|OntostoreWriter
        |Decision|Release|OntostoreLease|DraftRecord
        |DraftItem|DraftSpelling|DraftTag|DraftSetAside|RetiredItem|OntostoreRetired)
WHERE n.ontostore IS NULL
RETURN labels(n) AS labels LIMIT 1
