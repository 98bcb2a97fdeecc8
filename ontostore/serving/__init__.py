"""What the web page and the study share: who may reach them, how they listen, and their common assets."""
