"""Exact answers for games that are not plain races: with choices, scores, pieces or rules that see rivals."""
