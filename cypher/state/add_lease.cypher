// The node whose lock a writer holds on a shared server. It has no constraint, since creating one would wait
// for that lock; two such nodes do no harm, as a writer locks them all.
MERGE (lease:OntostoreLease {id: 'lease'}) ON CREATE SET lease.ontostore = 0
