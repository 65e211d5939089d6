"""The Markdown in a quiz file: its pictures, and braces that nothing would fill in."""

import re
from typing import Any

from exercises.errors import PlacedError
from exercises.pictures import BadPicture, with_pictures
from exercises.quiz.places import Place

NO_LET = "Add `let`, to name the values."
NO_FORMULAS = "Only a prompt or a solution can hold a formula, so say it in words."
# LaTeX has doubled braces too, but after a command or a ^, and without spaces.
_PLACEHOLDER = re.compile(r"`[^`]*+`|((?<![\w^}\\])\{\{[^{}]++\}\}|\{\{ [^{}]* \}\})")


def markdown(text: str, place: Place, unfilled: str = "") -> str:
    """The text with its pictures in it. With `unfilled`, any {{ }} is refused with that cure."""
    for found in _PLACEHOLDER.finditer(text) if unfilled else ():
        if found[1]:
            at = place.of_text(found[1])
            raise PlacedError(f"{at}: {found[1]} would be printed as it is. {unfilled}")
    try:
        return with_pictures(text, place.path.parent)
    except BadPicture as error:
        raise PlacedError(f"{place.of_text(f'({error.name}')}: {error}") from None


def with_markdown_read(table: dict[str, Any], place: Place) -> dict[str, Any]:
    """The table of a quiz or of a problem that has no formulas, with the pictures in its texts."""

    def read(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [read(key, each) for each in value]
        cure = NO_LET if key in ("prompt", "solution") else NO_FORMULAS
        return markdown(value, place, cure) if isinstance(value, str) else value

    keys = ("instructions", "prompt", "solution", "choices", "hint")
    return table | {key: read(key, table[key]) for key in keys if key in table}
