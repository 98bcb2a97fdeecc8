// Run in one transaction: everything that the store shows or remembers retires.
MATCH (n:Item) REMOVE n:Item SET n:RetiredItem;
MATCH (n:Spelling|Tag|HiddenTag|SetAside|Run|RunResult|Decision|Release|MintedId)
REMOVE n:Spelling:Tag:HiddenTag:SetAside:Run:RunResult:Decision:Release:MintedId
SET n:OntostoreRetired;
