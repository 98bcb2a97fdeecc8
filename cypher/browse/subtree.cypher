// Every kind of a tag, with its direct parent. Return `child, edge, parent` to draw the tree.
WITH 'cheese' AS label
MATCH (:Tag {label: label})<-[:IS_A*0..]-(parent:Tag)<-[edge:IS_A]-(child:Tag)
RETURN DISTINCT parent.label AS parent, child.label AS child, edge.confidence AS confidence
ORDER BY parent, child
