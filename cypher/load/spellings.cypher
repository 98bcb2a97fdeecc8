// Each distinct tag, exactly as it was typed. `name` is its normalised form, for look-up.
// An element id can pass to another node only if its own is deleted, and nobody but the writer deletes drafts.
UNWIND range(0, size($text) - 1) AS i
CREATE (spelling:DraftSpelling {text: $text[i], name: $name[i], ontostore: $generation})
WITH spelling ORDER BY i
RETURN collect(elementId(spelling)) AS nodes
