// Run in one transaction: concepts that the new run lacks retire, and its tags set aside replace the old.
UNWIND $leaving AS id
MATCH (n:Tag {id: id}) REMOVE n:Tag SET n:OntostoreRetired;
MATCH (n:SetAside) REMOVE n:SetAside SET n:OntostoreRetired;
MATCH (n:DraftSetAside) REMOVE n:DraftSetAside SET n:SetAside;
