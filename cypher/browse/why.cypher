// Why an edge exists: its stage, its evidence, and the run that wrote it.
WITH 'cheddar' AS one, 'cheese' AS other
MATCH (:Tag {label: one})-[edge:IS_A|HAS_A]-(:Tag {label: other})
MATCH (run:Run {id: edge.run})
RETURN startNode(edge).label AS subject, type(edge) AS relation, endNode(edge).label AS object,
       edge.stage AS stage, properties(edge) AS evidence, run.method AS method
