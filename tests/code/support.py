from textwrap import dedent

from exercises.catalogue import find
from grader.marking.code.marking import CodeJob, mark_code

EXERCISES = ("code-vectors", "code-kmeans", "code-pca")


def job(name, source, parts=None, **files):
    exercise = find(name)
    files = {f"{stem}.py": dedent(text) for stem, text in files.items()}
    return CodeJob(exercise, parts or list(exercise.parts), {"hw.py": dedent(source), **files})


def marked(jobs, **settings):
    """Marks by the keys of `jobs`, from one start of the sandbox."""
    return dict(zip(jobs, mark_code(list(jobs.values()), cache={}, **settings), strict=True))


def model(name):
    return find(name).model(list(find(name).parts))


def statuses(marks):
    return [str(mark.status) for mark in marks.values()]
