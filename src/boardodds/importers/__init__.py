"""Boards as people already have them: lists of jumps in text, tables, workbooks and code.

`reading` picks a reader, each reader fills a `Draft`, and `writing` checks it and makes a game file.
A number that could be part of a jump is read, refused or reported. None is dropped in silence.
"""
