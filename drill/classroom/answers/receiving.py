"""Adding a table to the rows that a folder holds. A corrected table corrects, and another adds.

A file's name cannot tell the two apart, since two sections' exports often have the same one. So
each row is compared with the held rows: it repeats one, corrects one, or is new.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import count

from drill.classroom.answers.answer_table import IN_MEMORY, AnswerTable, Submission
from drill.classroom.answers.held import MAX_HELD, HeldRow
from drill.classroom.answers.timestamps import read_time
from drill.classroom.students import Clues, are_spelled_alike, id_key, loose_key
from drill.errors import DrillError, counted, listed, quoted


def receive(
    held: Sequence[HeldRow], table: AnswerTable, *, force: bool
) -> tuple[list[HeldRow], list[str]]:
    """The rows to hold from now on, and notes on what changed.

    With `force`, the table replaces an earlier one of its name, so that what it lacks is dropped.
    """
    source = table.source
    related = _related_tables(held, table)
    unclaimed = {at: row for at, row in enumerate(held) if row.source.name in related}
    new = [HeldRow(source, line, (row,)) for line, row in table.rows]
    repeats = _take_repeats(unclaimed, new, force=force)
    corrections = _take_corrections(unclaimed, new, shares_rows=bool(repeats))
    given = repeats | corrections

    rows = dict(enumerate(held))
    for at, row in given.items():
        is_unchanged = at in repeats and not force
        history = held[at].history if is_unchanged else _corrected(held[at], row.current, force)
        rows[at] = row._replace(history=history)
    # A file of this name is an earlier copy if it was in this folder, or has rows in common.
    folders = {source.folder, *(held[at].source.folder for at in given)}
    missing = [
        at
        for at, row in unclaimed.items()
        if row.source.name == source.name and row.source.folder in folders
    ]
    for at in missing if force else ():
        del rows[at]
    if len(rows) + len(new) > MAX_HELD:
        raise DrillError(f"a class set holds at most {MAX_HELD:,} rows of answers.")

    notes = []
    if given:
        notes.append(
            f"Of the rows of {source.name}, {len(repeats):,} had been given before, "
            f"{len(corrections):,} corrected an earlier row, and {len(new):,} added a row."
        )
    labels = [(_label(held[at]), _label(row)) for at, row in corrections.items()]
    if renamed := [f"{old} is now {now}" for old, now in labels if old != now]:
        notes.append(f"{'; '.join(renamed[:5])}{'; and so on' if renamed[5:] else ''}.")
    if missing:
        whose = listed(_label(held[at]) for at in missing[:3])
        size = counted(len(missing), "row")
        what = f"{size} that only an earlier {source.name} had, such as {whose}"
        notes.append(f"Dropped {what}." if force else f"Kept {what}. --force would drop them.")
    if kept := [row for at, row in given.items() if _differs_from(rows[at], row.current)]:
        notes.append(
            f"Kept earlier answers or corrections that {counted(len(kept), 'row')} would have "
            f"erased, such as {kept[0].place}. --force would take the table exactly as it is."
        )
    return [*rows.values(), *new], notes


def with_name(held: Sequence[HeldRow], table: AnswerTable) -> AnswerTable:
    """The table, with a name if it came from memory and so has none.

    It takes the name of an earlier such table if it repeats or corrects at least half the rows of
    the shorter of the two. Otherwise it gets a new name: table-1, table-2 and so on.
    """
    if table.source.folder != IN_MEMORY:
        return table
    earlier: defaultdict[str, list[HeldRow]] = defaultdict(list)
    for row in held:
        if row.source.folder == IN_MEMORY:
            earlier[row.source.name].append(row)
    shared = {name: _rows_in_common(rows, table) for name, rows in earlier.items()}
    copies = [n for n, rows in earlier.items() if 2 * shared[n] >= min(len(rows), len(table.rows))]
    taken = {row.source.name for row in held}
    unused = next(name for number in count(1) if (name := f"table-{number}") not in taken)
    name = max(copies, key=shared.__getitem__, default=unused)
    notes = [*table.notes, f"These rows are kept under the name {name}."]
    return AnswerTable(table.source._replace(name=name), table.rows, notes)


def _rows_in_common(old: Sequence[HeldRow], table: AnswerTable) -> int:
    unclaimed = dict(enumerate(old))
    new = [HeldRow(table.source, line, (row,)) for line, row in table.rows]
    pairs = _take_repeats(unclaimed, new, force=False)
    pairs |= _take_corrections(unclaimed, new, shares_rows=bool(pairs))
    return sum(
        not _are_two_students(old[at].current.clues, row.current.clues) for at, row in pairs.items()
    )


def _corrected(old: HeldRow, now: Submission, force: bool) -> tuple[Submission, ...]:
    """A row's history with this at its end. `force` forgets the earlier answers."""
    earlier = (one._replace(answers=()) if force else one for one in old.history if one != now)
    return (*dict.fromkeys(earlier), now)


def forget(held: Sequence[HeldRow], names: Sequence[str]) -> list[HeldRow]:
    """The rows that did not come from these tables."""
    tables = dict.fromkeys(row.source.name for row in held)
    for name in names:
        if name not in tables:
            have = f"It has rows from {listed(map(quoted, tables))}." if tables else ""
            raise DrillError(f"this class set holds no rows from {quoted(name)}. {have}".strip())
    return [row for row in held if row.source.name not in names]


def _label(row: HeldRow) -> str:
    clues = row.current.clues
    return quoted(clues.name or clues.cells[2] or f"version {clues.version}")


def _differs_from(row: HeldRow, given: Submission) -> bool:
    return row.current != given or row.answers != dict(given.answers)


def _related_tables(held: Sequence[HeldRow], table: AnswerTable) -> set[str]:
    """The tables that this one may be a newer copy of.

    One row in common is enough if it has a time. Without one, a short table that says the same
    again could be meant to undo a later change.
    """
    given = {row for _, row in table.rows}
    sizes = Counter(row.source.name for row in held)
    shared = Counter(row.source.name for row in held if not given.isdisjoint(row.history))
    mostly = (
        name for name, same in shared.items() if 1 < sizes[name] <= min(2 * same, len(table.rows))
    )
    timed = {(row.time, row.answers) for row in given if row.time}
    same_time = (
        row.source.name for row in held if any((h.time, h.answers) in timed for h in row.history)
    )
    return {table.source.name, *mostly, *same_time}


def _take_repeats(
    unclaimed: dict[int, HeldRow], new: list[HeldRow], *, force: bool
) -> dict[int, HeldRow]:
    repeats = _take_pairs(unclaimed, new, lambda row: row.current)
    if force:
        return repeats
    # A form that is downloaded again still has the typos that the instructor has corrected since.
    first_given = _take_pairs(
        unclaimed, new, lambda row: row.history[0], lambda _, row: bool(row.current.time)
    )
    return repeats | first_given


def _take_corrections(
    unclaimed: dict[int, HeldRow], new: list[HeldRow], *, shares_rows: bool
) -> dict[int, HeldRow]:
    """A correction changes a row's answers, or its student, or a little of both."""

    def same_file(row: HeldRow) -> Hashable:
        return row.source.digest, row.line  # read again, with other columns or another encoding

    def same_student(row: HeldRow) -> Hashable:
        return _tidied(row.current.clues), _minute(row)

    def same_answers(row: HeldRow) -> Hashable:
        return row.current.answers, _minute(row)

    def corrects_student(old: HeldRow, row: HeldRow) -> bool:
        # Two students can have the same answers, so something else has to link the rows.
        before, now = old.current.clues, row.current.clues
        return may_be_one_student(before, now) or (
            shares_rows and not _are_two_students(before, now)
        )

    def corrects_both(old: HeldRow, row: HeldRow) -> bool:
        agreeing = set(old.current.answers) & set(row.current.answers)
        return (
            2 * len(agreeing) >= len(row.current.answers)
            and _minute(old) == _minute(row)
            and may_be_one_student(old.current.clues, row.current.clues)
        )

    return (
        _take_pairs(unclaimed, new, same_file)
        | _take_pairs(unclaimed, new, same_student)
        | _take_pairs(unclaimed, new, same_answers, corrects_student)
        | _take_pairs(unclaimed, new, lambda row: row.line, corrects_both)
    )


def _take_pairs(
    unclaimed: dict[int, HeldRow],
    new: list[HeldRow],
    key: Callable[[HeldRow], Hashable],
    accept: Callable[[HeldRow, HeldRow], bool] = lambda _old, _new: True,
) -> dict[int, HeldRow]:
    """Remove from both sides the rows that have the same key, and return the new ones by place."""
    if not (unclaimed and new):
        return {}
    waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for at, old in unclaimed.items():
        waiting[key(old)].append(at)
    pairs, rest = {}, []
    for row in new:
        queue = waiting[key(row)]
        if queue and accept(unclaimed[queue[0]], row):
            del unclaimed[queue[0]]
            pairs[queue.popleft()] = row
        else:
            rest.append(row)
    new[:] = rest
    return pairs


def _minute(row: HeldRow) -> Hashable:
    """The row's time, to the minute, which is all that a spreadsheet keeps of it."""
    text = row.current.time
    time = read_time(text, bool(row.source.day_first)) if text else None
    # A spreadsheet may also swap the day and the month, so their order is left out.
    return (time.year, *sorted((time.month, time.day)), time.hour, time.minute) if time else text


def _tidied(clues: Clues) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    identifiers = tuple(map(id_key, clues.identifiers))
    return tuple(map(loose_key, clues.names)), identifiers, id_key(clues.version)


def _are_two_students(old: Clues, new: Clues) -> bool:
    """Whether both rows have a name and an id, and they agree in neither."""
    (old_names, old_ids, _), (new_names, new_ids, _) = _tidied(old), _tidied(new)
    pairs = (old_names, new_names), (old_ids, new_ids)
    return all(a and b and set(a).isdisjoint(b) for a, b in pairs)


def may_be_one_student(old: Clues, new: Clues) -> bool:
    """Whether one clue changed while a name or an id stayed, or a nameless row got a name."""
    (old_names, old_ids, old_version), (_, new_ids, new_version) = map(_tidied, (old, new))
    if not (old_names or old_ids):
        return old_version == new_version
    same_name = any(are_spelled_alike(a, b) for a in old.names for b in new.names)
    if same_name and (old_ids == new_ids or old_version == new_version):
        return True
    return not set(old_ids).isdisjoint(new_ids) and (same_name or old_version == new_version)
