// The node whose lock a writer holds on a shared server.
MERGE (lease:OntostoreLease {id: 'lease'}) ON CREATE SET lease.ontostore = 0
