// What is current. There is no such node before the first load.
MATCH (state:Ontostore) RETURN properties(state) AS state
