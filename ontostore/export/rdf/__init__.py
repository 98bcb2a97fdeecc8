"""Streaming RDF: a format describes its resources once, and each module here renders them."""
