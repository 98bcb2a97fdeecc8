// Run in one transaction: the old data retires.
MATCH (n:Item) REMOVE n:Item SET n:RetiredItem;
MATCH (n:Spelling) REMOVE n:Spelling SET n:OntostoreRetired;
