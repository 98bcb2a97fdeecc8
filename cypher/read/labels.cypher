// Every label, for suggesting what a mistyped one meant.
MATCH (tag:Tag) RETURN collect(tag.label) AS labels
