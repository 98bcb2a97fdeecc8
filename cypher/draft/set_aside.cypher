// Spellings that are no concept's. Each of $groups has some `texts` that share one `reason`.
UNWIND $groups AS group
CREATE (:DraftSetAside {texts: group.texts, reason: group.reason, ontostore: $generation})
