// The loaded spellings of a name.
MATCH (spelling:Spelling {name: $name}) RETURN collect(spelling.text) AS texts
