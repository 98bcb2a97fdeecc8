// Why the current run set a spelling aside, if it kept the reason.
MATCH (aside:SetAside) WHERE $text IN aside.texts RETURN aside.reason AS reason
