"""Ways to lay a track out, from which `geometry` picks."""
