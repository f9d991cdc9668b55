"""Opening a folder that was marked under format 1, which kept marks but not the answers.

Each student's feedback quotes their answers, so those that are not given again are read from it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from html import unescape
from pathlib import Path
from typing import NamedTuple

from drill.classroom.answers.answer_table import SourceFile, Submission
from drill.classroom.answers.held import HeldRow
from drill.classroom.answers.key_index import KeyIndex
from drill.classroom.answers.receiving import may_be_one_student
from drill.classroom.answers.sorting import SortedRows
from drill.classroom.grading.outputs import FEEDBACK, Outputs
from drill.classroom.grading.review import Decision, ReviewLine, as_text
from drill.classroom.record import Record, file_stem
from drill.classroom.stored import Question
from drill.classroom.students import Clues, Examinee, Student, plain, read_clues
from drill.errors import DrillError, counted, listed, quoted
from drill.problems.instance.part import Part
from drill.tables import read_table

RECOVERED = "earlier feedback"

_ANSWER = re.compile(
    r"<p[^>]*><strong>(Right|Follows through|Wrong|No answer|Marked by your instructor|Not marked"
    r" yet)(?: \([^<]*)?\.</strong>(?: You wrote “([^<]*)”\.(?: The answer is |</p>))?"
)


class _Graded(NamedTuple):
    """A row of an old gradebook."""

    clues: Clues
    marks: Mapping[Question, str]
    feedback: Path | None


def tied_to_missing_answers(decisions: Iterable[Decision]) -> list[Decision]:
    """Format 1 wrote an empty Answer for a missing one. Rows that the instructor added have no Why.

    A row that was set aside shows its Answer, unless the instructor has cleared it to use the mark.
    """
    return [
        decision._replace(line=decision.line._replace(answer=as_text("")))
        if not decision.line.answer and decision.line.why and "clear its" not in decision.line.why
        else decision
        for decision in decisions
    ]


def recover_rows(
    record: Record,
    outputs: Outputs,
    asked: Mapping[Question, Part],
    given: SortedRows,
    decisions: Sequence[Decision],
    *,
    force: bool,
) -> list[HeldRow]:
    """A row for each student who has marks that the tables `given` would not reproduce."""
    rows, lost = [], []
    # Feedback cuts a long answer short, while the review table has all of it.
    whole = {d.line.answer[1:2001]: d.line.answer[1:-1] for d in decisions}
    for line, graded in enumerate(_graded(record, outputs, asked), 2):
        printed = _quoted_answers(graded.feedback)
        # Where the feedback cannot be read, a mark above 0 shows that there was an answer.
        answered = [q for q, (_, text) in zip(asked, printed, strict=False) if text] or [
            question
            for question, mark in graded.marks.items()
            if mark not in ("", "0") and not asked[question].kind.is_written
        ]
        if _is_given_again(graded.clues, answered, given):
            continue
        if len(printed) != len(asked):
            lost.append(graded.clues.name or f"version {graded.clues.version}")
            continue
        answers = (
            (question, whole.get(text[:2000], text) if len(text) > 2000 else text)
            for question, (verdict, text) in zip(asked, printed, strict=True)
            if text or verdict == "No answer"
        )
        rows.append(
            HeldRow(SourceFile(RECOVERED), line, (Submission(graded.clues, "", (*answers,)),))
        )
    if lost and not force:
        raise DrillError(
            f"an earlier release of drill marked {counted(len(lost), 'paper')} here without "
            f"keeping the answers, such as {listed(lost[:3])}. Name that table too, just this "
            "once, or use --force to drop those marks."
        )
    return rows


def in_place_of_recovered(
    held: Sequence[HeldRow], rows: SortedRows, record: Record, keys: KeyIndex
) -> list[HeldRow]:
    """The rows, with each recovered one replaced by the table's row that it came from, if given."""

    def is_original(recovered: HeldRow, row: HeldRow) -> bool:
        old, new = recovered.current.clues, row.current.clues
        if not record.has_roster:
            return may_be_one_student(old, new)
        who = rows.matcher.find(new, row.answers)
        if isinstance(who, Examinee) and str(who.version) == old.version:
            return True
        # Format 1 may have marked the row for the wrong student, whose key it then fits less well.
        matches = keys.matches(row.answers)
        own = matches[int(old.version)]
        if isinstance(who, Examinee):
            return matches[who.version] > own
        return not own and not set(old.identifiers).isdisjoint(new.identifiers)

    def filled(row: HeldRow) -> frozenset[tuple[Question, str]]:
        return frozenset((part, plain(text)) for part, text in row.answers.items() if text)

    given: defaultdict[frozenset[tuple[Question, str]], list[int]] = defaultdict(list)
    for at, row in enumerate(held):
        if row.source.name != RECOVERED:
            given[filled(row)].append(at)
    places = dict(enumerate(held))
    for at, recovered in enumerate(held):
        same = given[filled(recovered)] if recovered.source.name == RECOVERED else []
        if (found := next((i for i in same if is_original(recovered, held[i])), None)) is not None:
            same.remove(found)
            places[at] = places.pop(found)
    return list(places.values())


def notes_on(
    held: Sequence[HeldRow], rows: SortedRows, listed_before: Iterable[ReviewLine]
) -> list[str]:
    """What the instructor should know after the first run on such a folder."""
    notes = []
    if names := [row.current.clues.name for row in held if row.source.name == RECOVERED]:
        notes.append(
            f"Read the answers of {counted(len(names), 'student')} from their earlier feedback, "
            f'such as {quoted(names[0])}. To drop them, add --forget "{RECOVERED}".'
        )
    tables = {report.table for report in rows.reports}
    earlier = {line.why.partition(", line ")[0] for line in listed_before}
    if missing := sorted(earlier - tables):
        notes.append(
            f"An earlier release listed rows of {listed(missing)} but did not keep them. Give "
            "that table again."
        )
    return notes


def _graded(record: Record, outputs: Outputs, asked: Collection[Question]) -> list[_Graded]:
    graded: dict[Clues, _Graded] = {}
    for gradebook in outputs.earlier_gradebooks():
        table = read_table(gradebook, ("Version", "Score"))
        if not {"Version", "Name", "ID", "Score"} <= set(table.columns):
            continue  # no longer a gradebook, so it cannot be replaced without --force
        stems: set[str] = set()
        for count, row in enumerate(table.rows(), 1):
            cells = dict(zip(table.columns, row.cells, strict=True))
            if not (
                cells["Version"].isdecimal() and 0 < int(cells["Version"]) <= len(record.versions)
            ):
                continue
            version = record.versions[int(cells["Version"]) - 1]
            stem = file_stem(version.number, Student(cells["Name"], cells["ID"]))
            stem = version.stem if record.has_roster else stem
            stem += f"-{count}" if stem in stems else ""
            stems.add(stem)
            if cells["Score"]:
                clues = read_clues([cells["Name"]], [cells["ID"]], cells["Version"])
                marks = {question: cells.get(question.heading, "") for question in asked}
                graded[clues] = _Graded(clues, marks, _newest_feedback(outputs, stem))
    return list(graded.values())


def _newest_feedback(outputs: Outputs, stem: str) -> Path | None:
    endings = "html", "md", "pdf", "tex", "txt"
    paths = (outputs.marks / FEEDBACK / f"{stem}-feedback.{ending}" for ending in endings)
    return max(filter(Path.is_file, paths), key=lambda path: path.stat().st_mtime, default=None)


def _is_given_again(clues: Clues, answered: Iterable[Question], given: SortedRows) -> bool:
    who = given.matcher.find(clues, {})
    if isinstance(who, Examinee) and who not in given.students and not (who.name or who.id):
        # Format 1 merged students whom it could not tell apart, and they now have their names.
        who = next((other for other in given.students if other.version == who.version), who)
    if not isinstance(who, Examinee) or who not in given.students:
        return False
    return all(map(given.students[who].answers.get, answered))


def _quoted_answers(path: Path | None) -> list[tuple[str, str]]:
    """Each part's verdict and answer, from feedback in HTML or Markdown."""
    if path is None or path.suffix not in (".html", ".md"):
        return []
    html = path.read_text(encoding="utf-8", errors="replace")
    if path.suffix == ".md":
        from markdown_it import MarkdownIt

        html = MarkdownIt().render(html)
    return [(verdict, unescape(text)) for verdict, text in _ANSWER.findall(html)]
