"""A TOML table, checked and turned into a model. Each complaint names the key at fault."""

import re
from typing import Any, TypeVar

import msgspec

from exercises.errors import suggest
from exercises.quiz.dates import moment, zone_named
from exercises.quiz.model import Quiz
from exercises.quiz.places import BadKey, about

_WORDS = ("kind", "style", "marks", "solutions", "role")
_EXAMPLES = {"late": "Write it as late = { per_day = 10, days = 3 }."}

Model = TypeVar("Model", bound=msgspec.Struct)


def quiz_settings(table: dict[str, Any], id: str, *also: str) -> Quiz:
    """The quiz that these settings describe. `also` has their table's other keys."""
    if "id" in table:
        raise BadKey("a quiz's id is its file's name. Remove the line that sets id.", "id")
    require_known(table, [*Quiz.__struct_fields__, *also])
    settings = {"id": id, "title": id} | table
    for name in ("title", "seed"):
        settings[name] = str(settings.get(name, ""))
    if "timezone" in settings:
        with about("timezone"):
            settings["timezone"] = zone_named(str(settings["timezone"])).key
    for name in sorted(settings.keys() & {"opens", "due"}):
        with about(name):
            time = moment(settings[name], settings.get("timezone", ""), starts=name == "opens")
        settings[name] = time
    if "opens" in settings and "due" in settings and settings["opens"] >= settings["due"]:
        raise BadKey("it opens after it is due. Correct `opens` or `due`.", "opens", "due")
    return converted(settings, Quiz)


def require_known(table: dict[str, Any], known: list[str]) -> None:
    """Refuse the first key that is not known, and suggest one that is."""
    for name in table:
        if name not in known:
            raise BadKey(f'"{name}" is not a key that it can have. {suggest(name, known)}', name)


def converted(table: dict[str, Any], model: type[Model], *also: str) -> Model:
    """The table as a model. `also` has the other keys that it may have had."""
    require_known(table, [*model.__struct_fields__, *also])
    for name in _WORDS:
        if isinstance(table.get(name), str):
            table[name] = table[name].strip().lower()
    try:
        return msgspec.convert(table, model, strict=False)
    except msgspec.ValidationError as error:
        complaint, _, path = str(error).partition(" - at `$.")
        if not (name := re.split(r"\W", path)[0]):
            raise BadKey(f"it needs a line that sets {complaint.split()[-1]}.") from None
        fields = {field.name: field.type for field in msgspec.inspect.type_info(model).fields}  # type: ignore[attr-defined]
        allowed = getattr(fields.get(name), "values", None)
        cure = suggest(str(table[name]), allowed) if allowed else f"{complaint}."
        message = f"{name} cannot be {table[name]!r}. {cure} {_EXAMPLES.get(name, '')}"
        raise BadKey(message.strip(), name) from None
