// Run in one transaction: the old concepts retire, and the drafts take their place.
MATCH (n:Tag|HiddenTag|SetAside) REMOVE n:Tag:HiddenTag:SetAside SET n:OntostoreRetired;
MATCH (n:DraftTag) REMOVE n:DraftTag SET n:Tag;
MATCH (n:DraftSetAside) REMOVE n:DraftSetAside SET n:SetAside;
