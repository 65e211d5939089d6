"""Whom a row of one of staff's tables is about."""

import re
from collections.abc import Mapping

from exercises.errors import InputError
from exercises.quiz.key import Key
from exercises.students import Directory, folded


class StudentFinder:
    """Finds a row's student by any identifier or, if it has none, by the name."""

    def __init__(self, key: Key) -> None:
        self._directory = Directory(each.student for each in key.students)
        self._named: dict[tuple[str, ...], set[str]] = {}
        for each in (each.student for each in key.students if each.student.name):
            self._named.setdefault(_words(each.name), set()).add(each.id)

    def find(self, fields: Mapping[str, str]) -> str:
        """The id of the one student whom these cells name, or raise `InputError`."""
        given, name = _identifiers(fields), _name(fields)
        found = {each.id for each in map(self._directory.find, given) if each}
        who = given[0] if given else name
        found = found or self._named.get(_words(who), set())
        if not (found or given) and (student := self._directory.find(name)):
            found = {student.id}
        if len(found) != 1:
            raise InputError(f'"{who}" is not one student. Use their id, as in links.csv.')
        if found.isdisjoint(self._named.get(_words(name), found)):
            raise InputError(f'"{who}" and "{name}" are different students. Correct one of them.')
        return next(iter(found))


def _identifiers(fields: Mapping[str, str]) -> list[str]:
    return [fields[name] for name in ("id", "login", "number", "email") if fields[name]]


def _name(fields: Mapping[str, str]) -> str:
    return fields["name"] or f"{fields['first']} {fields['last']}".strip()


def _words(name: str) -> tuple[str, ...]:
    """A name's words in any order, so that `Kim, Alex` is `Alex Kim`."""
    return tuple(sorted(re.findall(r"\w+", folded(name))))
