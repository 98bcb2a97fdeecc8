// Run in one transaction: the drafts become the loaded data.
MATCH (n:DraftItem) REMOVE n:DraftItem SET n:Item;
MATCH (n:DraftSpelling) REMOVE n:DraftSpelling SET n:Spelling;
