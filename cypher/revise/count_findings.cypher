// How many pairs and proposals the concepts hold. Neo4j keeps the count of each such pattern.
MATCH (:Tag)-[found:CO_OCCURS]->() RETURN count(found) AS findings
UNION ALL MATCH (:Tag)-[found:PROPOSED]->() RETURN count(found) AS findings
UNION ALL MATCH (:HiddenTag)-[found:CO_OCCURS]->() RETURN count(found) AS findings
UNION ALL MATCH (:HiddenTag)-[found:PROPOSED]->() RETURN count(found) AS findings
