"""What the studio calls the library's options and commands, when a message names one."""

from boardodds.options import OF_PLAY
from boardodds.phrases import Command, Option, on_command_line

_CONTROLS = {
    "players": "Players",
    "seed": "Seed",
    "policy": "How each seat chooses",
    "reach": "Goal",
    "variants": "House rules",
    "games": "Games",
    "rolls": "Rolls",
    "focus": "Place",
    "mean": "Average",
    "quantile": "95% end within",
    "max_changes": "Move at most",
    "lock": "Keep some where they are",
    "strategies": "Who wins?",
    "position": "Position",
    "trade": "Proposed trade",
    "max_rounds": "Round limit",
    "part": "Chart",
    "sheet": "Sheet",
}
_SETTINGS = {"size": "Last square", "start": "Start on", "overshoot": "A roll past the last square"}
_COMMANDS = {"simulate": "Simulate", "chart": "Also show", "import_board": "Import", "tune": "Find a board"}


def in_studio(term: Option | Command) -> str:
    """The control's label. What has no control is named as the command line has it."""
    if isinstance(term, Command):
        label = _COMMANDS.get(term.name)
    elif term.name == "settings" and term.example:
        key, _, value = term.example.partition("=")
        if key not in _SETTINGS:
            return f"`{key}: {value}` in the game file"
        label = _SETTINGS[key]
    elif term.name in OF_PLAY and term.name not in _CONTROLS:
        return f"`{term.name}`"  # a field of the request
    else:
        label = _CONTROLS.get(term.name)
    return f"“{label}”" if label else f"the command line's {on_command_line(term)}"
