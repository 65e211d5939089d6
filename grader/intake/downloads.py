"""Telling work that was sent again from an old download that is graded again.

Where a course tool gives its attempts no order, the two differ only in the zip around them.
"""

from collections.abc import Callable, Sequence
from functools import partial

from grader.built_quiz import digest
from grader.intake.items import Item
from grader.store.record import Record

_KIND = "downloads"


def compare_downloads(items: Sequence[Item], record: Record) -> Callable[[], None]:
    """Set each item's `download`. Returns what to call once the items are on record."""
    names = {
        item: digest(upload.tool, upload.account, item.file.data)
        for item in items
        if (upload := item.sender.upload) and not upload.order and item.file.archive
    }
    stored = record.cached(_KIND, dict.fromkeys(names.values(), ""))
    zips = {name: value.decode().split() for name, value in stored.items()}
    for item, name in names.items():
        earlier = zips.setdefault(name, [])
        if item.file.archive in earlier:
            item.download = "old"
        else:
            item.download = "new" if earlier else "unknown"
            earlier.append(item.file.archive)
    return partial(record.cache, _KIND, {n: ("", " ".join(z).encode()) for n, z in zips.items()})
