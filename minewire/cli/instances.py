"""`minewire instances`: a graded set of positions, and a solver's score on it."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from minewire.cli.common import NO, YES, FormatOption, JsonFlag, emit, say
from minewire.cli.progress import progress_display

if TYPE_CHECKING:
    from minewire.instances.manifest import Entry

command = typer.Typer(
    help="Make a graded set of test instances, add to it, or score a solver on it.",
    rich_markup_mode=None,
)

_Folder = Annotated[str, typer.Argument(metavar="FOLDER", help="The folder of the set.")]


def _report(entries: list["Entry"], as_json: bool) -> int:
    if as_json:
        emit({"instances": entries})
    for entry in () if as_json else entries:
        size = f"{entry.get('width')}x{entry.get('height')}"
        more = "over " * (entry.get("conflicts_sufficed") is False)
        measure = (
            f"{more}{entry['conflicts']:,} conflicts" if "conflicts" in entry else "unmeasured"
        )
        layouts = "some" if entry.get("count") is None else entry["count"]
        say(
            f"{entry['name']:14} grade {entry['grade']:2}  {size:9} layouts: {layouts:<4} {measure}"
        )
    return YES


@command.command("make")
def make_command(
    folder: _Folder,
    conflicts: Annotated[
        int, typer.Option(metavar="N", min=0, help="Go on until a board takes CaDiCaL so many.")
    ] = 1_000_000,
    bits: Annotated[int, typer.Option(metavar="N", help="The widest factors, up to 24.")] = 10,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives another set.")] = 0,
    as_json: JsonFlag = False,
) -> int:
    """Write proved boards from Expert's size on, with their answers and measured grades."""
    from minewire.instances.making import make_instances

    with progress_display() as progress:
        made = make_instances(folder, conflicts=conflicts, bits=bits, seed=seed, progress=progress)
    return _report(made, as_json)


@command.command("add")
def add_command(
    folder: _Folder,
    name: Annotated[str, typer.Argument(metavar="NAME", help="What to call the instance.")],
    circuit: Annotated[str, typer.Argument(metavar="CIRCUIT", help="A file, or - for stdin.")],
    circuit_format: FormatOption = None,
    family: Annotated[str, typer.Option(metavar="NAME", help="Its folder in the set.")] = "own",
    models: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Its number of solutions, if known.")
    ] = None,
    conflicts: Annotated[
        int, typer.Option(metavar="N", min=0, help="Measure its grade up to so many.")
    ] = 1_000_000,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="The time for finding its answer.")
    ] = 60,
    as_json: JsonFlag = False,
) -> int:
    """Add the board of a formula or a circuit of your own, whose outputs must be 1."""
    from minewire.formats.circuits.load import load_circuit
    from minewire.instances.making import add_instance

    source = load_circuit(circuit, circuit_format)
    with progress_display() as progress:
        entry = add_instance(
            folder,
            name,
            source,
            family=family,
            models=models,
            conflicts=conflicts,
            timeout=timeout,
            progress=progress,
        )
    return _report([entry], as_json)


@command.command("run")
def run_command(
    folder: _Folder,
    solver: Annotated[
        str,
        typer.Option(
            metavar="COMMAND", help="A program, with {mine}, {cnf} or {board} for a file."
        ),
    ],
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="The time for each instance.")
    ] = 10,
    as_json: JsonFlag = False,
) -> int:
    """Run a solver on each instance, and report right, wrong, timed out or failed.

    It prints a JSON object with "consistent", and if it likes "safe", "mines" and "count"; or a
    SAT solver's line "s SATISFIABLE". Exit status: 1 if any run is wrong or fails, and else 0.
    """
    from minewire.instances.running import FAILED, VERDICTS, WRONG, run_solver

    with progress_display() as progress:
        runs = run_solver(folder, solver, timeout=timeout, progress=progress)
    tally = Counter(run.verdict for run in runs)
    if as_json:
        counts = {verdict: tally[verdict] for verdict in VERDICTS}
        emit({"counts": counts, "runs": [run._asdict() for run in runs]})
    else:
        for name, grade, verdict, seconds, cause in runs:
            say(
                f"{name:14} grade {grade:2}  {seconds:7.2f} s  {verdict}"
                + f": {cause}" * bool(cause)
            )
        say(", ".join(f"{tally[verdict]} {verdict}" for verdict in VERDICTS))
    return NO if tally[WRONG] or tally[FAILED] else YES
