"""What one request may cost."""

from boardodds import limits

STATES, SQUARES = limits.STUDIO_STATES, limits.STUDIO_SQUARES
RUN_LENGTH, ROUNDS = limits.STUDIO_RUN_LENGTH, limits.STUDIO_ROUNDS
TOLD_TURNS, ENDLESS_ROUNDS = limits.STUDIO_TOLD_TURNS, limits.STUDIO_TOLD_ROUNDS
