"""Starting a family, set or story file from an example, or from a copy of another."""

from collections.abc import Iterator
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

from drill.errors import DrillError, quoted
from drill.files import as_path, check_not_source, new_folder, write_files
from drill.folders import BANK
from drill.problems.bank import lookup
from drill.problems.bank.lookup import What
from drill.problems.bank.toml_entry import FORMAT, read_text, read_toml


def new(
    file: str | PathLike[str],
    *,
    source: What | None = None,
    story: bool = False,
    force: bool = False,
) -> list[Path]:
    """Write a family (.md), a set (.toml) or a story. Returns the paths written, that one first.

    `source` is a family or a set to copy. A set can also start from a family or a topic.
    """
    path = as_path(file)
    if story and source is not None:
        raise DrillError("a story starts from the example. Leave out --from or --story.")
    sources = [] if source is None else lookup.find(source)
    is_one_family = len(sources) == 1 and not lookup.is_set(sources[0])
    if not path.suffix:
        path = path.with_suffix(".toml" if story or (sources and not is_one_family) else ".md")
    suffix = path.suffix.lower()
    if story and suffix != ".toml":
        raise DrillError(f"{path} has to end in .toml for a story.")
    if suffix not in (".md", ".toml"):
        raise DrillError(f"{path} has to end in .md for a family, or in .toml for a set.")
    if not sources:
        starter = BANK / "starters" / ("story.toml" if story else f"starter{suffix}")
        return write_files({path: starter.read_bytes()}, force=force)
    if suffix == ".md" and not is_one_family:
        raise DrillError(
            f"{quoted(source)} is a topic or a set. Name one family, or end {path} in .toml."
        )
    check_not_source(path, sources)
    content, needed = _copy(sources, as_set=suffix == ".toml")
    files = {path: content}
    for name, original in needed:
        if not (copy := path.parent / name).exists() or not copy.samefile(original):
            files[copy] = original.read_bytes()
    with ExitStack() as folders:
        for folder in {copy.parent for copy in files} - {path.parent}:
            folders.enter_context(new_folder(folder))
        return write_files(files, force=force)


def _copy(sources: list[Path], *, as_set: bool) -> tuple[bytes, list[tuple[str, Path]]]:
    """The new file's content, and the user's files that it needs, each with the name it uses."""
    # These need sympy, which a file from an example should not wait for.
    from drill.problems.generate.example import example_of
    from drill.problems.generate.family_file import load_family
    from drill.problems.generate.set_file import load_set

    if lookup.is_set(sources[0]):
        load_set(sources[0])
        return sources[0].read_bytes(), list(_files_named_in(sources[0]))
    families = list(map(load_family, sources))
    if not as_set:
        return sources[0].read_bytes(), []
    entries = (example_of(f, next(iter(f.variants.values()))).entry for f in families)
    text = "\n".join((f'format = {FORMAT}\ntitle = "My problem set"\n', *entries))
    return text.encode(), [(path.name, path) for path in sources if not lookup.is_built_in(path)]


def _files_named_in(set_path: Path) -> Iterator[tuple[str, Path]]:
    """A set's own family and story files, which have to be in or below its folder."""
    top, folder = read_toml(str(set_path), read_text(set_path)), set_path.parent
    for table in (top, *top.items("problems")):
        for name in (table.data.get("family"), table.data.get("story")):
            if isinstance(name, str) and (path := folder / name).is_file():
                if not path.resolve().is_relative_to(folder.resolve()):
                    continue  # the name is a built-in one, since the set has been read
                if Path(name).is_absolute() or ".." in Path(name).parts:
                    raise table.error(f"write {quoted(name)} as a path within the set's folder.")
                yield name, path
