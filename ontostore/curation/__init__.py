"""A person's decisions, and the ontology that follows from them and a run's result."""
