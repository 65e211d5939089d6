"""A table of marks, put on record as overrides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.intake.scores import Scores, ScoreTable, is_within
from grader.policy.schedule import in_force
from grader.records import BY_TABLE, Action, ActionKind
from grader.services.state import QuizState

_LISTED = 10  # students


def record_scores(state: QuizState, table: ScoreTable) -> list[str]:
    """Record what the table says anew, all of it or none. Returns what to tell staff."""
    by = BY_TABLE + table.name

    def change(state: QuizState) -> tuple[list[Action], list[str]]:
        earlier = defaultdict(list)
        for each in in_force(state.record.actions()):
            if each.by.startswith(BY_TABLE):
                earlier[each.student].append(each)
        actions = [
            replace(each, student=id, by=by, time=state.now)
            for id, scores in table.students.items()
            for each in _changes(table, scores, earlier[id])
        ]
        left = [id for id in earlier if id not in table.students]
        kept = [id for id in left if any(each.by == by for each in earlier[id])]
        return [state.record.add(each) for each in actions], kept

    recorded, kept = state.commit(change)
    marked = sum(bool(each.points) for each in table.students.values())
    changed = len({each.student for each in recorded})
    told = [f"{table.name}: {marked} with marks, {changed or 'none'} new or changed."]
    if table.unread:
        told.append(f"These columns were not read: {', '.join(table.unread)}.")
    if kept:
        told.append(
            f"{', '.join(kept[:_LISTED])}{', …' * bool(kept[_LISTED:])}: no row now, so the marks "
            f"from an earlier {table.name} stay. To remove them, give a row with empty cells."
        )
    return told


def _changes(table: ScoreTable, scores: Scores, earlier: Sequence[Action]) -> Iterator[Action]:
    """The actions that take a student from what `earlier` tables gave them to these scores."""
    wanted = [
        Action(kind=ActionKind.OVERRIDE, target=target, score=score)
        for target, score in scores.points.items()
    ]
    wanted += [Action(kind=ActionKind.EXCUSE)] * scores.is_excused
    for each in earlier:
        if (stated := Action(kind=each.kind, target=each.target, score=each.score)) in wanted:
            wanted.remove(stated)
        elif _replaces(table, scores, each):
            yield Action(kind=ActionKind.UNDO, undoes=each.id)
    yield from wanted


def _replaces(table: ScoreTable, scores: Scores, old: Action) -> bool:
    """Whether the row ends an earlier action. An empty cell does only in a file of the same name.

    So several markers can each hand in a table of the whole class, with their own share filled in.
    """
    if scores.is_absent or any(is_within(old.target, each) for each in scores.points):
        return True
    if old.kind is ActionKind.EXCUSE and scores.points:
        return True
    has_column = any(is_within(old.target, t) or is_within(t, old.target) for t in table.targets)
    return has_column and old.by == BY_TABLE + table.name
