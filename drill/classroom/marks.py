"""Marking a class from its record, and writing the folder of marks."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from drill.classroom import reports, review
from drill.classroom.answers import Submission, read_answers
from drill.classroom.printing import Job, Progress, extension, rendered
from drill.classroom.record import Record, file_stem, read_record
from drill.classroom.register import Register, Sitter, UnknownStudentError
from drill.classroom.scripts import Result, mark_script
from drill.classroom.stored import Question, questions
from drill.classroom.students import subtitle
from drill.errors import DrillError
from drill.files import write_files
from drill.problems.part import Part
from drill.render.layout import Layout
from drill.render.output import Style, make_style
from drill.tables import csv_bytes, read_table

MARKS = "marks"
GRADEBOOK, REVIEW, MISTAKES, FEEDBACK = "gradebook.csv", "review.csv", "mistakes.csv", "feedback"
# The digests of the last run's files. One that is still as drill left it may be replaced.
_WRITTEN = ".written.json"


class ClassMarks(NamedTuple):
    """What marking found. `review` holds the rows of the instructor's table."""

    grades: tuple[reports.Grade, ...]
    mistakes: tuple[reports.CommonMistake, ...]
    review: tuple[review.Line, ...]
    notes: tuple[str, ...]
    gradebook: Path
    folder: Path

    def summary(self, width: int = 80) -> str:
        marked = [grade for grade in self.grades if grade.marks]
        out_of = sum(grade.out_of for grade in marked)
        return Layout("text", width=width).page(
            "marks.text",
            marks=self,
            marked=len(marked),
            absent=[grade for grade in self.grades if not grade.marks],
            waiting=sum(grade.waiting for grade in marked),
            rows=[line for line in self.review if not line.part],
            unused=sum(line.why.startswith(review.NOT_USED) for line in self.review),
            percent=float(100 * sum(g.score or 0 for g in marked) / out_of) if out_of else None,
            files={name: self.folder / name for name in (REVIEW, MISTAKES, FEEDBACK)},
        )

    def __str__(self) -> str:
        return self.summary()


def mark_class_set(
    folder: Path,
    tables: Sequence[Path],
    gradebook: Path | None,
    format: str,
    *,
    force: bool,
    progress: Progress,
) -> ClassMarks:
    record = read_record(folder)
    style = make_style(format, None, record.settings.math, record.settings.paper)
    if style.format == "json":
        raise DrillError("feedback is for reading, so it cannot be json. Use html, pdf, tex or md.")
    marks = folder / MARKS
    gradebook = gradebook or marks / GRADEBOOK
    _check_gradebook(gradebook, folder, tables)
    asked = questions(record.problems(record.versions[0]))
    register = Register(record.versions)
    answers = read_answers(tables, asked)
    decisions, remarks = review.read_decisions(marks / REVIEW, register, asked)
    run = _Run(record, style, decisions, progress)
    run.sort(answers.submissions, register, remarks)
    outputs = _Outputs(marks)
    if not force and gradebook in outputs:
        _check_none_lost(gradebook, {key[0] for key, (_, row) in run.scripts.items() if row})
    files = outputs.noting(run.files(gradebook, list(asked)))
    write_files(files, force=force, replace=outputs)
    mistakes = tuple(run.tally.commonest())
    lines, notes = tuple(run.lines), tuple(answers.notes)
    return ClassMarks(tuple(run.grades), mistakes, lines, notes, gradebook, marks)


def _check_gradebook(gradebook: Path, folder: Path, tables: Sequence[Path]) -> None:
    if gradebook.suffix.lower() != ".csv":
        raise DrillError(f"the gradebook is a CSV file, so {gradebook} has to end in .csv.")
    needed = (
        *tables,
        *folder.glob("*answer*.csv"),
        *(folder / MARKS / n for n in (REVIEW, MISTAKES)),
    )
    if gradebook.resolve() in {path.resolve() for path in needed}:
        raise DrillError(f"the gradebook would replace {gradebook}. Choose another name for it.")


def _check_none_lost(gradebook: Path, answered: set[int]) -> None:
    """Marking a late table alone would turn the rest of the class absent."""
    rows = (row.cells for row in read_table(gradebook, ("Version", "Score")).rows())
    lost = [version for version, _, _, score, *_ in rows if score and int(version) not in answered]
    if lost:
        raise DrillError(
            f"{gradebook} has marks for {len(lost):,} paper{'s' * (len(lost) > 1)} that these "
            "answers lack. Name the earlier table too, or use --force to drop those marks."
        )


class _Outputs:
    """Marking is run again and again. `in` says whether a file is drill's own to replace."""

    def __init__(self, marks: Path) -> None:
        self._marks, self._digests = marks, dict[str, str]()
        with suppress(OSError, ValueError, TypeError):  # then nothing is replaced without --force
            self._digests = dict(json.loads((marks / _WRITTEN).read_bytes()))
        self._new: dict[str, str] = {}

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self._marks)
        return (path.relative_to(self._marks) if inside else path.resolve()).as_posix()

    def __contains__(self, path: object) -> bool:
        assert isinstance(path, Path)
        if path in (self._marks / REVIEW, self._marks / _WRITTEN):  # entries are carried over
            return True
        known = self._digests.get(self._name(path))
        return path.is_file() and known == sha256(path.read_bytes()).hexdigest()

    def noting(self, files: Iterator[tuple[Path, bytes]]) -> Iterator[tuple[Path, bytes]]:
        for path, content in files:
            self._new[self._name(path)] = sha256(content).hexdigest()
            yield path, content
        yield self._marks / _WRITTEN, json.dumps(self._digests | self._new).encode()


@dataclass
class _Run:
    record: Record
    style: Style
    decisions: review.Decisions
    progress: Progress
    scripts: dict[tuple[int, str], tuple[Sitter, Submission | None]] = field(default_factory=dict)
    lines: list[review.Line] = field(default_factory=list)
    grades: list[reports.Grade] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tally = reports.Tally(self.record.mistakes)

    def sort(
        self, submissions: Sequence[Submission], register: Register, remarks: list[review.Line]
    ) -> None:
        """Give each student their last submission, and list the rows that are not marked."""

        def set_aside(row: Submission, why: str) -> None:
            id = row.student.id or row.student.email
            self.lines.append(review.Line(row.version, row.student.name, id, why=why))

        for row in submissions:
            try:
                sitter = register.find(row.student, row.version)
            except UnknownStudentError as error:
                set_aside(row, f"{row.place} is not marked. {error}")
                continue
            _, before = self.scripts.get(sitter.key, (None, None))
            if before and any(row.answers.get(q, a) != a for q, a in before.answers.items()):
                set_aside(before, f"{before.place} is replaced by a later row: {row.place}.")
            # A second table may hold other questions, such as those of a second form.
            answers = {**before.answers, **row.answers} if before else row.answers
            self.scripts[sitter.key] = sitter, row._replace(answers=answers)
        sat = {number for number, _ in self.scripts}
        for version in self.record.versions:
            if version.number not in sat:
                sitter = Sitter(version.number, version.student)
                self.scripts[sitter.key] = sitter, None
        comments = {remark.why: remark for remark in remarks}
        self.lines = [comments.pop(line.why, line) for line in self.lines]

    def files(self, gradebook: Path, asked: Sequence[Question]) -> Iterator[tuple[Path, bytes]]:
        marks = self.record.folder / MARKS
        for _, files in rendered(self._jobs(marks / FEEDBACK), self.style):
            yield from files.items()
        headings = [question.heading for question in asked]
        yield gradebook, csv_bytes(reports.gradebook(self.grades, headings))
        yield marks / MISTAKES, csv_bytes(reports.mistake_table(self.tally.commonest()))
        why = f"{review.NOT_USED} these tables have no answers from this student."
        self.lines += [decision.line._replace(why=why) for decision in self.decisions.values()]
        yield marks / REVIEW, csv_bytes([review.HEADINGS, *self.lines])

    def _jobs(self, folder: Path) -> Iterator[Job]:
        stems: set[str] = set()
        for done, key in enumerate(sorted(self.scripts), 1):
            sitter, submission = self.scripts[key]
            version = self.record.versions[sitter.version - 1]
            stem = version.stem if version.student.label else file_stem(*sitter)
            stem += f"-{done}" if stem in stems else ""
            stems.add(stem)
            problems = self.record.problems(version) if submission else []
            results = mark_script(problems, submission.answers if submission else {})
            for question, part in questions(problems).items():
                results[question] = self._reviewed(sitter, question, part, results[question])
            self.tally.add(results)
            self.grades.append(reports.grade(sitter, results))
            path = folder / f"{stem}-feedback.{extension(self.style)}"
            if submission or path.exists():  # an earlier run may have given them another's row
                paper = reports.feedback(self.record.plan.title, problems, results, self.grades[-1])
                heading = subtitle(sitter.version, sitter.student)
                yield Job(paper._replace(student=sitter.student.name, subtitle=heading), path)
            self.progress(done, len(self.scripts))

    def _reviewed(self, sitter: Sitter, question: Question, part: Part, result: Result) -> Result:
        decision = self.decisions.pop((sitter.key, question), None)
        result, line = review.decided(sitter, question, result, part.shown, decision)
        self.lines += [line] if line else []
        return result
