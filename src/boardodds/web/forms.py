"""The studio's forms, made from the JSON Schema and the words in `form_words`."""

from __future__ import annotations

from functools import cache
from typing import Any

from boardodds.game.json_schema import json_schema
from boardodds.game.parts import CARRYING
from boardodds.game.placement import EARLY, FOR_A_RIVAL, FOR_THE_MOVER
from boardodds.web.form_words import FIELDS, TOPICS, VERBS, Words

Json = dict[str, Any]
_KINDS = {
    "integer": "integer",
    "string number": "text",
    "integer string": "formula",
    "boolean string": "condition",
    "string array object": "dice",
}


@cache
def forms() -> Json:
    schema = json_schema()
    definitions = schema["$defs"] | {"GameFile": schema}
    effect = definitions["Effect"]["properties"]
    late = [verb for verb in VERBS if verb not in EARLY]
    return {
        "topics": [{"title": title, "keys": keys} for title, keys in TOPICS.items()],
        "fields": {field["key"]: field for field in _fields("GameFile", definitions)},
        "verbs": {verb: _field(effect[verb], words, definitions) for verb, words in VERBS.items()},
        "places": {  # the verbs that each sort of list may use
            "usual": late,
            "option": list(VERBS),
            "passing": [verb for verb in late if verb not in CARRYING],
            "early": [verb for verb in VERBS if verb not in CARRYING or verb == "choose"],
            "mover": FOR_THE_MOVER,
            "rival": FOR_A_RIVAL,
        },
    }


def _fields(name: str, definitions: Json) -> list[Json]:
    section = definitions[name]
    return [
        {"key": key, "required": key in section.get("required", ())}
        | _field(section["properties"][key], words, definitions)
        for key, words in FIELDS[name].items()
    ]


def _field(schema: Json, words: Words, definitions: Json) -> Json:
    field = words | {key: schema[key] for key in ("default", "minimum", "maximum") if key in schema}
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name == "Effects":
            return field | {"kind": "effects"}
        return field | {"kind": "section", "fields": _fields(name, definitions)}
    if values := schema.get("enum"):
        if True in values:
            return field | {"kind": "flag"}
        return field | {"kind": "pick", "options": [[value, words["options"][value]] for value in values]}
    if schema["type"] == "object":
        each = words.get("each", {"label": "", "place": words.get("place")})
        return field | {"kind": "entries", "each": _field(schema["additionalProperties"], each, definitions)}
    types = schema["type"]
    return field | {"kind": _KINDS[types if isinstance(types, str) else " ".join(types)]}
