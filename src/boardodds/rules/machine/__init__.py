"""The machine that plays every game. Nothing else in the package knows a rule of movement.

These modules are written in the part of Python that Numba compiles, and do not import it. So the same
functions play small games as they stand, and large ones as `rules.compiled`. They hold only whole numbers,
allocate nothing, raise nothing (see `table.fail`), never recurse and never count from the end of a list.
"""
