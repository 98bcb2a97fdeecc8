"""The measures of both papers, and running methods side by side. docs/evaluation.md lists the functions."""
