// Takes the lock until the transaction ends. It is never committed.
MATCH (lease:OntostoreLease) SET lease.held = true
