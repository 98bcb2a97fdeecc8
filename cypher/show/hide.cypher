// A concept that is merged, blocked or groups nothing keeps its node and the run's findings, for an undo.
UNWIND $ids AS id
MATCH (tag:Tag {id: id})
FOREACH (spells IN [(tag)<-[r:SPELLS]-() | r] | DELETE spells)
REMOVE tag:Tag
SET tag:HiddenTag
