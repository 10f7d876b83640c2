"""Direct play: the machine itself plays each game, so no graph is needed."""
