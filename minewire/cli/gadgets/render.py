"""`minewire gadgets render`: figures of gadgets, and the gallery."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minewire.cli.common import NO, YES, JsonFlag, NumbersOption, RuleOption, emit, say
from minewire.cli.gadgets.subjects import find_subjects
from minewire.cli.gadgets.tiles import split_tiles
from minewire.cli.progress import progress_display
from minewire.cli.render import CellSizeOption, DelayOption, FramesFlag, TitleOption
from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.core.rules.tiling import TILINGS

if TYPE_CHECKING:
    from minewire.draw.picture import Subject
    from minewire.formats.figures.figure import Figure
    from minewire.gadgets.gadget import Gadget


def _chosen(names: list[str], tiling: str | None) -> "list[Gadget | Figure] | Board":
    from minewire.cli.gadgets.lookup import look_up
    from minewire.gadgets.library.catalogue import is_listed

    tilings = list(TILINGS) if tiling == "all" else [tiling or "square"]
    asked = None if tiling == "all" else tiling
    found = [] if names else find_subjects((), None if tiling == "all" else tilings[0])
    for name in names:
        found += [
            look_up(name, each) for each in (tilings if is_listed(name, tilings[0]) else [asked])
        ]
    boards = [subject for subject in found if isinstance(subject, Board)]
    if boards and len(found) > 1:
        raise InputError("parts without ports are a board, which is drawn alone")
    return boards[0] if boards else [subject for subject in found if not isinstance(subject, Board)]


def _is_folder(output: str, format: str | None, count: int) -> bool:
    """Whether `output` means a folder, as any name does that is not plainly a picture's.

    With `--format`, a single picture may go to a file of any name, and many to a pipe or device.
    """
    from minewire.draw.backends.output import picture_format

    path = Path(output)
    if path.is_dir() or output.endswith(("/", os.sep)):
        return True
    if format is None:
        return not path.suffix
    try:
        picture_format(output)
    except InputError:
        return count > 1 and (path.is_file() or not path.exists())
    return False


def _files_in(
    folder: Path, gadgets: "list[Gadget | Figure]", format: str, frames: bool
) -> "dict[str, Subject]":
    """Each gadget, by the name of its own file in `folder`."""
    files: dict[str, Subject] = {}
    taken: dict[str, Gadget | Figure] = {}
    for gadget in gadgets:
        stem = "".join(c if c.isalnum() or c in "-_" else "_" for c in gadget.name)
        # Without the word, frame 2 of "and" would replace the picture of the gadget "and-2".
        stem += "-frame" * frames
        path = str(folder / f"{gadget.tiling.name}-{stem}.{format}")
        # Many file systems take names that differ only in case for the same file.
        if taken.setdefault(path.casefold(), gadget) is not gadget:
            raise InputError("two gadgets would be drawn to this one file; rename one", path)
        files[path] = gadget
    return files


def _gallery(folder: str, check: bool, as_json: bool) -> int:
    from minewire.draw.gallery.build import gallery_files, stale_files, write_gallery

    files = gallery_files()
    stale = stale_files(Path(folder), files)
    if not check:
        write_gallery(Path(folder), files)
    if as_json:
        emit({"folder": folder, "files": sorted(files), "stale": stale if check else []})
    elif not check:
        say(f"wrote the gallery's {len(files)} files to {folder}")
    else:
        for name in stale:
            say(f"stale: {Path(folder, name)}")
        say("the gallery is stale; run this without --check" if stale else "the gallery is fresh")
    return NO if check and stale else YES


def command(
    output: Annotated[
        str,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE|FOLDER",
            help="A .png, .svg, .pdf, .tex or .gif; or a folder, for a file a gadget.",
        ),
    ],
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GADGET]...", help="Names, gadget files or figures; by default all."
        ),
    ] = None,
    tiling: Annotated[
        str | None,
        typer.Option("--tiling", metavar="TILING", help="square (the default), hex, tri or all."),
    ] = None,
    rule: RuleOption = None,
    numbers: NumbersOption = None,
    states: Annotated[bool, typer.Option("--states", help="Show every state too.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Do not colour by signal.")] = False,
    no_table: Annotated[bool, typer.Option("--no-table", help="Omit the truth table.")] = False,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="svg (in a folder, the default), png..."),
    ] = None,
    frames: FramesFlag = False,
    delay: DelayOption = None,
    title: TitleOption = None,
    cell_size: CellSizeOption = None,
    gallery: Annotated[
        bool, typer.Option("--gallery", help="Make the whole gallery, with its index, in a folder.")
    ] = False,
    check: Annotated[
        bool,
        typer.Option("--check", help="With --gallery: write nothing, and exit 1 if it is stale."),
    ] = False,
    as_json: JsonFlag = False,
) -> int:
    """Draw gadgets, with every covered cell labelled by the signal that it carries."""
    from minewire.draw.backends.output import make_folder, picture_format
    from minewire.draw.motion.film import Motion
    from minewire.draw.options import Options
    from minewire.draw.picture import Picture

    if gallery:
        if any(
            (
                names,
                tiling,
                rule,
                numbers,
                states,
                plain,
                no_table,
                format,
                title,
                cell_size,
                frames,
                delay,
            )
        ):
            raise InputError("--gallery always makes the same files, and takes only -o and --check")
        return _gallery(output, check, as_json)
    if check:
        raise InputError("--check needs --gallery")
    others, libraries = split_tiles(names or (), None if tiling == "all" else tiling, rule, numbers)
    gadgets = [] if others is None else _chosen(others, tiling)
    jobs: dict[str, Subject]
    if libraries:
        if gadgets or len(libraries) > 1:
            raise InputError("a library of tiles is drawn alone, on one sheet")
        jobs = {output: libraries[0]}
    elif isinstance(gadgets, Board):
        jobs = {output: gadgets}
    elif _is_folder(output, format, len(gadgets)):
        format = picture_format(output, format or "svg")
        jobs = _files_in(Path(output), gadgets, format, frames)
        make_folder(Path(output))
    else:
        jobs = {output: gadgets if len(gadgets) > 1 else gadgets[0]}
    options = Options(states=states, signals=not plain, table=not no_table)
    files: list[str] = []
    with progress_display() as progress:
        for path, subject in jobs.items():
            picture = Picture(subject, options, title, cell_size, Motion(frames, delay=delay))
            files += picture.save(path, format, progress)
    if as_json:
        emit({"files": files})
    elif len(jobs) > 1:
        say(f"wrote {len(files)} files to {output}")
    else:
        say(f"wrote {files[0]} to {files[-1]}" if len(files) > 1 else f"wrote {files[0]}")
    return YES
