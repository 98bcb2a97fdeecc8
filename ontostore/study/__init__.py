"""TagTree, the app that collects tag pairs (Almoqhim, Millard and Shadbolt, 2013)."""
