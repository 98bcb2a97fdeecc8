// Items with their tags. Item i has the assignments from $start[i] up to $start[i + 1], and each
// names its spelling by position in $codes, so that a spelling is looked up once for the batch.
UNWIND $codes AS code
MATCH (spelling:DraftSpelling {code: code})
WITH spelling ORDER BY code
WITH collect(spelling) AS spellings
UNWIND range(0, size($id) - 1) AS i
CREATE (item:DraftItem {id: $id[i], title: $title[i], link: $link[i], ontostore: $generation})
WITH spellings, item, i
UNWIND range($start[i], $start[i + 1] - 1) AS j
WITH item, j, spellings[$position[j]] AS spelling
CREATE (item)-[:TAGGED {count: $count[j]}]->(spelling)
