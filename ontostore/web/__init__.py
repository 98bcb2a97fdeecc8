"""The page for exploring and reviewing a taxonomy, and its JSON API: a thin layer over the Store."""
