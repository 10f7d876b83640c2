"""The words and numbers in which people write a board down."""

import re
import unicodedata
from functools import lru_cache

LADDER, SNAKE = "ladder", "snake"
ARROW = r"[-=]{1,3}>|[→⇒⟶➔➜➝➡↦↗↘>]"


def _meanings(**lists: str) -> dict[str, str]:
    return {word: meaning.rstrip("_") for meaning, words in lists.items() for word in words.split()}


_KINDS = _meanings(
    ladder="ladder ladders leiter leitern echelle echelles escalera escaleras scala escada escadas",
    snake="snake snakes chute chutes slide slides shoot shoots schlange schlangen rutsche rutschen serpent "
    "serpents serpiente serpientes serpente serpenti slang slangen cobra cobras",
)
_SHORT_KINDS = _meanings(ladder="l up", snake="s c down")
# A heading with words of several roles has the first of them, so "end square" is `to`.
_ROLES = _meanings(
    other="x y row col column color colour note notes comment comments date time count total image "
    "price cost rent points score width height font speed draw print paint",
    name="name names label title nom nombre naam",
    type="type kind category typ art tipo soort",
    by="by offset offsets delta deltas shift change steps length lengths distance distances",
    top="top tops head heads mouth mouths high upper kopf tete cabeza",
    bottom="bottom bottoms tail tails foot feet base bases low lower schwanz queue cola",
    from_="from froms start starts starting begin begins beginning source src origin entry entrance "
    "initial old von anfang de depart debut desde inicio origen van da",
    to="to goto end ends ending finish final destination destinations dest dst target targets exit next "
    "new tos stop nach bis ziel ende vers arrivee fin hasta destino naar",
    move="move moves jump jumps action effect",
    square="square squares sq position positions pos cell tile space field spot feld case casilla vak",
    index="number num no nr n id index",
)
_ORDER = list(dict.fromkeys(_ROLES.values()))
_FILLERS = _meanings(
    filler="a an and are at the of on is it if you your go goes going lead leads take takes land lands "
    "climb climbs up down back forward list our spaces places"
)
_FACTS = {
    "size": r"(board|n|num|numberof|total)?(size|squares|cells|spaces|tiles)|goal"
    r"|(last|final|finish|win|winning|max)(square|cell|tile|position|pos)(towin)?",
    "start": r"start|start(ing)?(square|position)",
    "overshoot": r"overshoot",
}
_JUMP_WORDS = _meanings(jumps="jump jumps board moves portals teleports transitions links shortcuts squares")
_LIST_WORDS = _meanings(
    lists="map dict list array arr tuple pair entry vec vector c frame tibble matrix rbind cbind zip of "
    "freeze put set add append push emplace insert update extend"
)
IDLE_CODE = {"return", "export", "default", "as", "const", "new"}
_NOTHING = {"", "-", "--", "—", "na", "n/a", "#n/a", "nan", "none", "null", "nil", "undefined", "\\n"}
_SPELLINGS = str.maketrans("−–\u2010“”\u2018’\xa0\u202f", "---\"\"''  ")
_SPELLINGS |= {0xFEE0 + code: code for code in range(33, 127)}  # full-width forms
_WHOLE = re.compile(r"'?([-+]?[0-9]{1,18})(?:[.,](?!000$)0*)?")  # 1.000 may be one or a thousand
_GROUPED = re.compile(r"[0-9]{1,3}(?:[ '_][0-9]{3}){1,2}")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]{1,20})?[eE]\+?0?[0-9]")


def tidy(text: str) -> str:
    """`text` with ordinary digits, spaces and dashes."""
    return text.translate(_SPELLINGS)


def whole(text: str) -> int | None:
    """The whole number in a cell, however a spreadsheet spelt it."""
    if match := _WHOLE.fullmatch(tidy(text)):
        return int(match[1])
    return int(float(text)) if _SCIENTIFIC.fullmatch(text) and float(text).is_integer() else None


def in_column(text: str) -> int | None:
    """As `whole`, for a cell that is known to hold one number, so that "1 200" is not two."""
    return int(re.sub(r"\D", "", text)) if _GROUPED.fullmatch(tidy(text)) else whole(text)


def is_blank(text: str) -> bool:
    return tidy(text).lower() in _NOTHING


def has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None


@lru_cache(maxsize=1024)
def words_of(text: str) -> tuple[str, ...]:
    """The words in lower case and without accents; snakeHead and SNAKE_HEAD are two each."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", bare).lower()))


def kinds_in(text: str) -> set[str]:
    return {_KINDS[word] for word in words_of(text) if word in _KINDS}


def kind_of(text: str) -> str | None:
    """Ladder or snake, if the text speaks of just one."""
    return kinds.pop() if len(kinds := kinds_in(text)) == 1 else None


def type_of(cell: str) -> str | None:
    """As `kind_of`, for a cell that is known to hold the kind."""
    return kind_of(cell) or _SHORT_KINDS.get(cell.lower())


def is_plural(text: str) -> bool:
    return any(word in _KINDS and word[-1] in "sn" for word in words_of(text))


def roles_in(text: str) -> list[str]:
    return [_ROLES[word] for word in words_of(text) if word in _ROLES]


def role_of(heading: str) -> str | None:
    """What a column with this heading holds."""
    roles = set(roles_in(heading))
    if len(words_of(heading)) > 8 or {"from", "to"} <= roles:
        return None
    if {"top", "bottom"} <= roles:  # "foot or head", and "top or tail"
        return "to" if "tail" in words_of(heading) else "from"
    if not roles and len(kinds_in(heading)) == 2:
        return "type"
    return "index" if heading == "#" else min(roles, key=_ORDER.index, default=None)


def implied_kind(text: str) -> str | None:
    """Only a snake has a tail or a mouth, and only a ladder a foot."""
    words = {word.removesuffix("s") for word in words_of(text)}
    snake, ladder = bool(words & {"tail", "mouth"}), bool(words & {"foot", "feet", "base"})
    return None if snake == ladder else SNAKE if snake else LADDER


def all_known(text: str) -> bool:
    """Whether every word belongs in a sentence about a jump."""
    others = (word for word in words_of(text) if word not in _KINDS and word not in _FILLERS)
    return all(_ROLES.get(word) not in (None, "other", "by") for word in others)


def fact_of(label: str) -> str | None:
    """The game-file key that a label such as BOARD_SIZE stands for."""
    return next((key for key, said in _FACTS.items() if re.fullmatch(said, "".join(words_of(label)))), None)


def is_detail(label: str) -> bool:
    """Whether it names something that is plainly no jump, as SNAKE_COLOUR does."""
    return "other" in roles_in(label)


def names_jumps(label: str) -> bool:
    return bool(kinds_in(label) or _JUMP_WORDS.keys() & words_of(label)[-1:]) and not is_detail(label)


def makes_lists(callee: str) -> bool:
    """Whether a call only gathers its arguments, as `c(3, 22)`, `Ladder(3, 22)` and `moves.put(3, 22)` do."""
    last = re.split(r"[.:>]", callee.removesuffix("::from"))[-1]
    return names_jumps(last) or (bool(_LIST_WORDS.keys() & words_of(last)[-1:]) or last == "push_back")
