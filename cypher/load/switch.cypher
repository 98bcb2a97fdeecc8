// Run in one transaction: the old data retires, and the drafts take its place.
MATCH (n:Item) REMOVE n:Item SET n:RetiredItem;
MATCH (n:Spelling) REMOVE n:Spelling SET n:OntostoreRetired;
MATCH (n:DraftItem) REMOVE n:DraftItem SET n:Item;
MATCH (n:DraftSpelling) REMOVE n:DraftSpelling, n.code SET n:Spelling;
