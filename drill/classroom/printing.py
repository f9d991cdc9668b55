"""Turning many papers into files quickly, and joining them into one to print."""

import gc
import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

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


def extension(style: Style) -> str:
    return "txt" if style.format == "text" else style.format


def rendered(jobs: Iterable[Job], style: Style) -> Iterator[tuple[Job, dict[Path, bytes]]]:
    """Each job with its files, in order. Only a few jobs are taken ahead of those handed back."""
    if style.format != "pdf":
        yield from ((job, files_for([job.paper], job.path, style)) for job in jobs)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    started: deque[tuple[Job, Future[dict[Path, bytes]]]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for job in jobs:
            started.append((job, pool.submit(files_for, [job.paper], job.path, style)))
            if len(started) > 2 * _THREADS:
                oldest, files = started.popleft()
                yield oldest, files.result()
        yield from ((job, files.result()) for job, files in started)


def joined_pdf(pdfs: Sequence[bytes], title: str) -> bytes:
    """The files as one, each on a new leaf. Typst would need 20 MB a paper to set them together."""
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
