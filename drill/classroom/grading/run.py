"""One run of marking: take in any new tables, then mark all that the folder holds.

The marks depend only on the record, the held rows and the instructor's entries in the review table.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from drill.classroom.answers.answer_table import read_answers
from drill.classroom.answers.held import HELD, HeldRow, held_bytes, read_held
from drill.classroom.answers.key_index import KeyIndex
from drill.classroom.answers.receiving import forget, receive, with_name
from drill.classroom.answers.sorting import Outcome, RowReport, SortedRows, sort_rows
from drill.classroom.grading import format_1, reports, review
from drill.classroom.grading.feedback import feedback
from drill.classroom.grading.outputs import (
    FEEDBACK,
    GRADEBOOK,
    MISTAKES,
    REVIEW,
    REVIEW_COPY,
    ROWS,
    Outputs,
)
from drill.classroom.grading.results import mark_paper
from drill.classroom.lock import locked
from drill.classroom.printing import Job, Progress, check_printable, rendered
from drill.classroom.record import Record, check_is_class_set, file_stem, read_record
from drill.classroom.stored import Question, questions
from drill.classroom.student_columns import NamedColumns
from drill.classroom.students import Examinee, Student, examinee, loose_key
from drill.errors import DrillError, counted
from drill.files import write_files
from drill.problems.instance.part import Part
from drill.render.formats import choose_document_format
from drill.render.formats.base import DocumentFormat
from drill.render.formats.text import TEXT
from drill.render.layout import Layout
from drill.tables import MemoryTable, csv_bytes


class MarkOptions(NamedTuple):
    tables: Sequence[Path | MemoryTable] = ()
    columns: NamedColumns = NamedColumns()
    encoding: str | None = None
    forget: Sequence[str] = ()  # names of tables whose rows are to be dropped
    gradebook: Path | None = None
    format: str | None = None
    force: bool = False


class ClassMarks(NamedTuple):
    """What marking found. `review` is the instructor's table, and `rows` accounts for each row."""

    grades: tuple[reports.Grade, ...]
    mistakes: tuple[reports.CommonMistake, ...]
    review: tuple[review.ReviewLine, ...]
    notes: tuple[str, ...]
    gradebook: Path
    folder: Path
    rows: tuple[RowReport, ...]
    unused: int  # the instructor's entries whose answer has changed or gone

    def summary(self, width: int = 80) -> str:
        marked = [grade for grade in self.grades if grade.marks]
        out_of = sum(grade.out_of for grade in marked)
        return Layout(TEXT, width=width).page(
            "text/marks.text",
            marks=self,
            counted=counted,
            marked=len(marked),
            absent=[grade for grade in self.grades if not grade.marks],
            waiting=sum(grade.waiting for grade in marked),
            outcomes=Counter(row.outcome.value for row in self.rows),
            to_check=sorted(
                (r for r in self.rows if r.note and r.outcome is not Outcome.MERGED),
                key=lambda row: row.outcome,
            ),
            percent=float(100 * sum(g.score or 0 for g in marked) / out_of) if out_of else None,
            files={name: self.folder / name for name in (REVIEW, MISTAKES, ROWS, FEEDBACK)},
        )

    def __str__(self) -> str:
        return self.summary()


def mark_class_set(folder: Path, options: MarkOptions, progress: Progress) -> ClassMarks:
    check_is_class_set(folder)
    with locked(folder):
        record, outputs = read_record(folder), Outputs(folder)
        formats = _feedback_formats(outputs, options.format)
        gradebooks = _gradebooks(outputs, options)
        asked = questions(record.problems(record.versions[0]))
        decisions, remarks = review.read_review(outputs.review, asked)
        held, rows, decisions, notes = _take_in(record, outputs, asked, decisions, remarks, options)
        entries = review.HandMarks(outputs.review, decisions, rows, has_roster=record.has_roster)
        run = _Marker(record, rows, entries, progress)

        def files() -> Iterator[tuple[Path, bytes]]:
            for _, written in rendered(run.feedback_jobs(outputs.marks / FEEDBACK, formats)):
                yield from written.items()
            grades = csv_bytes(reports.gradebook(run.grades, [part.heading for part in asked]))
            yield from ((path, grades) for path in gradebooks)
            yield (
                outputs.marks / MISTAKES,
                csv_bytes(reports.mistake_table(run.tally.most_common())),
            )
            yield outputs.marks / ROWS, csv_bytes(reports.row_table(rows.reports))
            lines = csv_bytes([review.HEADINGS, *entries.table(rows.reports, remarks)])
            yield from ((path, lines) for path in (outputs.marks / REVIEW, folder / REVIEW_COPY))
            yield folder / HELD, held_bytes(held)

        write_files(outputs.in_place_of_earlier(files()), force=options.force, replace=outputs)
    return ClassMarks(
        grades=tuple(run.grades),
        mistakes=tuple(run.tally.most_common()),
        review=tuple(entries.table(rows.reports, remarks)),
        notes=(*notes, *rows.notes),
        gradebook=gradebooks[0],
        folder=outputs.marks,
        rows=tuple(rows.reports),
        unused=len(entries.unused),
    )


class _Intake(NamedTuple):
    held: list[HeldRow]
    rows: SortedRows
    decisions: list[review.Decision]
    notes: list[str]


def _take_in(
    record: Record,
    outputs: Outputs,
    asked: Mapping[Question, Part],
    decisions: list[review.Decision],
    remarks: Sequence[review.ReviewLine],
    options: MarkOptions,
) -> _Intake:
    """The rows that the folder holds once the new tables are in."""
    keys, notes = KeyIndex(record.versions, list(asked)), list[str]()
    held = read_held(record.folder / HELD, asked)
    if held and not all(decision.line.answer for decision in decisions):
        decisions = review.tied_to_answers(decisions, sort_rows(held, record, keys))
    held = forget(held, options.forget)
    given: set[str] = set()
    for source in options.tables:
        table = with_name(held, read_answers(source, asked, options.columns, options.encoding))
        name = table.source.name
        # A table never replaces one that was named in the same run.
        held, changes = receive(held, table, force=options.force and name not in given)
        given.add(name)
        notes += table.notes + changes
    rows = sort_rows(held, record, keys)
    is_first_run = not (record.folder / HELD).exists()
    if is_first_run:
        decisions = format_1.tied_to_missing_answers(decisions)
        earlier = format_1.recover_rows(
            record, outputs, asked, rows, decisions, force=options.force
        )
        held = earlier + held
    if any(row.source.name == format_1.RECOVERED for row in held):
        held = format_1.in_place_of_recovered(held, rows, record, keys)
        rows = sort_rows(held, record, keys)
    if is_first_run:
        notes += format_1.notes_on(held, rows, remarks)
    if not (held or options.forget):
        raise DrillError(f"{record.folder} holds no answers yet. Name a table of answers to mark.")
    return _Intake(held, rows, decisions, notes)


def _feedback_formats(outputs: Outputs, format: str | None) -> list[DocumentFormat]:
    """The format asked for, and each that earlier feedback has, so that none goes out of date."""
    earlier = [p for p in outputs.earlier_feedback if p.parent == outputs.marks / FEEDBACK]
    endings = list(dict.fromkeys(path.suffix.lstrip(".") for path in earlier if path.is_file()))
    names = [format, *endings] if format else endings or ["html"]
    return list(dict.fromkeys(map(choose_document_format, names)))


def _gradebooks(outputs: Outputs, options: MarkOptions) -> list[Path]:
    """Where the gradebook goes. One that is already in the usual place is kept up to date too."""
    usual, chosen = outputs.marks / GRADEBOOK, options.gradebook
    is_untouched = usual in outputs
    if usual.is_file() and not is_untouched and options.tables and not (chosen or options.force):
        raise DrillError(
            f"{usual} has been edited. Move it, or name another place with -o. --force would "
            "replace it, but would also drop any earlier rows that these tables no longer have."
        )
    if chosen is None or chosen.resolve() == usual.resolve():
        return [usual]
    if chosen.suffix.lower() != ".csv":
        raise DrillError(f"the gradebook is a CSV file, so {chosen} has to end in .csv.")
    needed = (
        *(table for table in options.tables if isinstance(table, Path)),
        *outputs.marks.parent.glob("*answer*.csv"),
        *(outputs.marks / name for name in (REVIEW, MISTAKES, ROWS)),
    )
    if chosen.resolve() in {path.resolve() for path in needed}:
        raise DrillError(f"the gradebook would replace {chosen}. Choose another name for it.")
    return [chosen, usual] if is_untouched else [chosen]


@dataclass
class _Marker:
    """One pass over the class, which holds only a few papers' problems at a time."""

    record: Record
    rows: SortedRows
    entries: review.HandMarks
    progress: Progress
    grades: list[reports.Grade] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tally = reports.Tally(self.record.mistakes)

    def feedback_jobs(self, folder: Path, formats: Sequence[DocumentFormat]) -> Iterator[Job]:
        """Mark each student, and give the feedback to write for them."""
        everyone, stems = self._everyone(), Counter[str]()
        for done, who in enumerate(everyone, 1):
            if who not in self.rows.students:
                self.grades.append(reports.grade(who, {}, {}))
            else:
                stem = self._stem(who)
                stems[stem] += 1
                name = f"{stem}_{stems[stem]}" if stems[stem] > 1 else stem
                yield from self._marked(who, folder / name, formats)
            self.progress(done, len(everyone))

    def _marked(
        self, who: Examinee, stem: Path, formats: Sequence[DocumentFormat]
    ) -> Iterator[Job]:
        problems = self.record.problems(self.record.versions[who.version - 1])
        results = mark_paper(problems, self.rows.students[who])
        asked = questions(problems)
        for question, part in asked.items():
            results[question] = self.entries.apply(who, question, results[question], part)
        self.tally.add(results)
        self.grades.append(reports.grade(who, results, asked))
        paper = feedback(self.record.plan.title, who, problems, results, self.grades[-1])
        typed = "".join(result.answer + result.comment for result in results.values())
        for format in formats:
            check_printable(who, typed, format)
            path = stem.with_name(f"{stem.name}-feedback.{format.extension}")
            yield Job(paper, path, format, self.record.settings.print_options)

    def _everyone(self) -> list[Examinee]:
        """Those who answered, and an absent student for each version that nobody answered."""
        answered = {who.version for who in self.rows.students}
        absent = (
            examinee(version.number, version.student)
            for version in self.record.versions
            if version.number not in answered
        )
        everyone = [*self.rows.students, *absent]
        return sorted(everyone, key=lambda who: (who.version, loose_key(who.name), who.id))

    def _stem(self, who: Examinee) -> str:
        if self.record.has_roster:
            return self.record.versions[who.version - 1].stem
        return file_stem(who.version, Student(who.name, who.id))
