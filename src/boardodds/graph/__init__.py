"""The machine's cache: every state that play can reach, explored into flat arrays within a budget."""
