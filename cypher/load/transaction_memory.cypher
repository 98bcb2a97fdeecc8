// How much memory all transactions together may take, as in '2.49GiB'. It is 70% of the heap by default.
CALL dbms.listConfig('dbms.memory.transaction.total.max') YIELD value RETURN value
