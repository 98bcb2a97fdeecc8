// A read, since MERGE would wait for the lease's holder.
MATCH (lease:OntostoreLease) RETURN lease.id AS id
