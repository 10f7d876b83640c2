"""The rules: a game compiled to a program, and the machine that plays it. Begin with `machine/roll.py`."""
