"""Turning plain functions into machine code with Numba, once, and keeping it."""
