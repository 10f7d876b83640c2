"""Boards from text, tables, workbooks and code. Readers fill a `Draft`; `writing` makes a game of it."""
