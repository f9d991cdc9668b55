"""Telling students apart by what they typed, in a class set that has no roster."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from drill.classroom.answers.held import HeldRow
from drill.classroom.answers.matching import Doubt, read_version
from drill.classroom.stored import Question
from drill.classroom.students import Clues, Examinee, are_spelled_alike, id_key, loose_key
from drill.errors import listed, quoted


@dataclass(eq=False)
class _Person:
    who: Examinee
    ids: set[str] = field(default_factory=set)
    emails: set[str] = field(default_factory=set)


class TypedNameMatcher:
    """Rows are one student's if they share an id, or a name that no id contradicts."""

    def __init__(self, rows: Sequence[HeldRow], versions: int) -> None:
        self._versions = versions
        self._useless = _shared_identifiers(row.current.clues for row in rows)
        self.ignored = sorted(self._useless)
        self._by_shared_id: defaultdict[str, dict[_Person, None]] = defaultdict(dict)
        self._by_id: defaultdict[str, dict[_Person, None]] = defaultdict(dict)
        self._by_name: defaultdict[str, dict[_Person, None]] = defaultdict(dict)
        self._by_earlier_name: defaultdict[str, dict[_Person, None]] = defaultdict(dict)
        # The rows that say the most come first, so that the order of the rows does not matter.
        for row in sorted(rows, key=lambda row: self._fullness(row.current.clues), reverse=True):
            self._add(row)

    def find(self, clues: Clues, answers: Mapping[Question, str]) -> Examinee | Doubt:
        clues = self._usable(clues)
        version = read_version(clues.version, self._versions)
        if isinstance(version, Doubt):
            return version
        if version and not (clues.names or clues.identifiers):
            return Examinee(version, "", "")
        people = self._candidates(clues, version) or [
            person
            for person in self._by_earlier_name.get(loose_key(clues.name), ())
            if person.who.version == version
        ]
        if len(people) == 1:
            return people[0].who
        if people:
            return Doubt(f"It could be {_described(people, 'or')}. Add the id and the version.")
        if version:
            return Doubt(f"No answers on version {version} have this name or id.")
        return Doubt("It gives no version. Add the one that is printed on the paper.")

    def lookalikes(self) -> Iterator[tuple[Examinee, str]]:
        """Students who were marked separately but might be one, each with what to check."""
        # An id that many share is a placeholder, but one that a few share may be one student's.
        few = (group for group in self._by_shared_id.values() if len(group) < 4)
        groups = [*self._by_name.values(), *self._by_id.values(), *few]
        for people in dict.fromkeys(tuple(group) for group in groups if len(group) > 1):
            note = (
                f"{_described(people, 'and')} share a name or an id, but are marked as separate "
                "students. If they are one student, correct a row."
            )
            yield people[-1].who, note

    def _usable(self, clues: Clues) -> Clues:
        ids, emails = (
            tuple(value for value in values if id_key(value) not in self._useless)
            for values in (clues.ids, clues.emails)
        )
        return clues._replace(ids=ids, emails=emails)

    def _fullness(self, clues: Clues) -> tuple[object, ...]:
        clues = self._usable(clues)
        given = bool(clues.version), bool(clues.ids), bool(clues.emails), len(clues.name)
        return *given, clues

    def _candidates(self, clues: Clues, version: int | None) -> list[_Person]:
        ids, emails = set(map(id_key, clues.ids)), set(map(id_key, clues.emails))

        def on_this_version(people: Iterable[_Person]) -> list[_Person]:
            return [p for p in dict.fromkeys(people) if version in (None, p.who.version)]

        def is_contradicted(person: _Person) -> bool:
            pairs = (ids, person.ids), (emails, person.emails)
            return any(a and b and a.isdisjoint(b) for a, b in pairs)

        by_id = (person for key in sorted(ids | emails) for person in self._by_id.get(key, ()))
        by_name = on_this_version(self._by_name.get(loose_key(clues.name), ()))
        return on_this_version(by_id) or [p for p in by_name if not is_contradicted(p)]

    def _add(self, row: HeldRow) -> None:
        clues = self._usable(row.current.clues)
        version = read_version(clues.version, self._versions)
        if isinstance(version, Doubt) or not (clues.names or clues.identifiers):
            return
        people = self._candidates(clues, version)
        if version and not people:
            people = [_Person(Examinee(version, *clues.cells[1:]))]
        if len(people) != 1:
            return
        (person,) = people
        person.who = person.who._replace(name=person.who.name or clues.name)
        person.ids.update(map(id_key, clues.ids))
        person.emails.update(map(id_key, clues.emails))
        for identifier in clues.identifiers:
            self._by_id[id_key(identifier)][person] = None
        for key in self._useless.intersection(map(id_key, row.current.clues.identifiers)):
            self._by_shared_id[key][person] = None
        if clues.name:
            self._by_name[loose_key(clues.name)][person] = None
        for earlier in row.history[:-1]:
            if earlier.clues.name:
                self._by_earlier_name[loose_key(earlier.clues.name)][person] = None


def _shared_identifiers(rows: Iterable[Clues]) -> set[str]:
    """A value beside several different names identifies nobody. A typo is not a different name."""
    names: defaultdict[str, set[str]] = defaultdict(set)
    for clues in rows:
        for identifier in clues.identifiers if clues.name else ():
            names[id_key(identifier)].add(clues.name)
    return {key for key, found in names.items() if not _are_one_name(found)}


def _are_one_name(names: set[str]) -> bool:
    fullest = max(sorted(names), key=len)
    return all(name == fullest or are_spelled_alike(name, fullest) for name in names)


def _described(people: Sequence[_Person], last: str) -> str:
    each = [
        f"{quoted(' '.join(filter(None, (p.who.name, p.who.id))))} on version {p.who.version}"
        for p in people[:3]
    ]
    return listed(each + (["others"] if people[3:] else []), last)
