// Drafts of a writer that stopped, and nodes that a switch retired.
MATCH (n:DraftItem|DraftSpelling|DraftTag|DraftSetAside|DraftRecord|RetiredItem|OntostoreRetired)
RETURN count(n) AS nodes
