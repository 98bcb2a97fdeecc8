// Each distinct tag, exactly as it was typed. `name` is its normalised form, for look-up.
UNWIND range(0, size($text) - 1) AS i
CREATE (:DraftSpelling {code: $code[i], text: $text[i], name: $name[i], ontostore: $generation})
