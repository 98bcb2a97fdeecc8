// Spellings that are no concept's, each with the reason.
UNWIND range(0, size($text) - 1) AS i
CREATE (:DraftSetAside {text: $text[i], reason: $reason[i], ontostore: $generation})
