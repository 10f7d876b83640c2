"""Questions about a design: checking it, comparing rules, the impact of jumps, and tuning."""
