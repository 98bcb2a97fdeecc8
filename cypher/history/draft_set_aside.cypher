// The spellings that the run under way set aside.
MATCH (aside:DraftSetAside) RETURN collect(aside.text) AS text, collect(aside.reason) AS reason
