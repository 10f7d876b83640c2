"""Best play: the value of every state, bounded from both sides, and the options that attain it."""
