// Why a loaded spelling is no concept's.
MATCH (spelling:Spelling {name: $name})
WITH spelling.text AS text ORDER BY text <> $text, text LIMIT 1
OPTIONAL MATCH (aside:SetAside {text: text})
RETURN aside.reason AS reason
