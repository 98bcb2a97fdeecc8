// A synthetic concept is shown only while it groups something, which depends on the least confidence.
MATCH (tag:Tag {synthetic: true}) WHERE NOT tag.id IN $groups REMOVE tag:Tag SET tag:HiddenTag;
MATCH (tag:HiddenTag) WHERE tag.id IN $groups REMOVE tag:HiddenTag SET tag:Tag;
