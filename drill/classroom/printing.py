"""Turning many papers into files quickly, and joining them into one to print."""

import gc
import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from drill.classroom.students import Examinee
from drill.errors import DrillError, quoted
from drill.render.escaping import check_for_tex, printable, tex_text
from drill.render.output import Style, files_for
from drill.render.paper import Paper

# Typst lets go of Python's lock while it works, but each thread costs about 80 MB.
_THREADS = 2
_WORTH_COLLECTING = 100  # papers

# Called with the papers done so far, and their total.
Progress = Callable[[int, int], None]


class Job(NamedTuple):
    paper: Paper
    path: Path
    style: Style


def extension(style: Style) -> str:
    return "txt" if style.format == "text" else style.format


def check_printable(who: Examinee, typed: str, style: Style) -> None:
    """Refuse a student's name or text that this format cannot print, and say whose it is."""
    text = who.name + who.id + typed
    if text.isascii():
        return
    try:
        if style.format == "tex":
            check_for_tex(tex_text(text))
        elif style.format == "pdf":
            from drill.render.pdf import check_fonts

            check_fonts(printable(text))
    except DrillError as error:
        raise DrillError(f"{quoted(who.name or who.id)} (version {who.version}): {error}") from None


def rendered(jobs: Iterable[Job]) -> Iterator[tuple[Job, dict[Path, bytes]]]:
    """Each job with its files, in order. Only a few jobs are taken ahead of those handed back."""
    started: deque[tuple[Job, Callable[[], dict[Path, bytes]]]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for job in jobs:
            render = partial(files_for, [job.paper], job.path, job.style)
            started.append(
                (job, pool.submit(render).result if job.style.format == "pdf" else render)
            )
            if len(started) > 2 * _THREADS:
                oldest, files = started.popleft()
                yield oldest, files()
        yield from ((job, files()) for job, files in started)


def joined_pdf(pdfs: Sequence[bytes], title: str) -> bytes:
    """The files as one, each on a new sheet. Typst would need 20 MB a paper to join them."""
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    for pdf in pdfs:
        if len(writer.pages) % 2:
            writer.add_blank_page()
        for page in PdfReader(io.BytesIO(pdf)).pages:
            writer.add_page(page)
        writer.reset_translation()
    writer.add_metadata({"/Title": title})
    joined = io.BytesIO()
    writer.write(joined)
    if len(pdfs) > _WORTH_COLLECTING:
        # pypdf's objects refer to each other, and would otherwise pile up from file to file.
        del writer, page
        gc.collect()
    return joined.getvalue()
