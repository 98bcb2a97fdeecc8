// Settled pairs with their verdicts, for `explain`. Each of $pairs is [first, second, facts].
UNWIND $pairs AS pair
MATCH (first:DraftTag {id: pair[0]})
MATCH (second:DraftTag {id: pair[1]})
CREATE (first)-[candidate:CANDIDATE]->(second)
SET candidate = pair[2]
