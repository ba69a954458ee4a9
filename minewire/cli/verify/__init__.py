"""`minewire verify`: prove the promises of boards, or check one layout."""

import inspect
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import (
    BAD_INPUT,
    NO,
    UNDECIDED,
    YES,
    DratOption,
    FormatOption,
    FormulaOption,
    JsonFlag,
    NumbersOption,
    OpenFlag,
    OrderOption,
    PromisesOption,
    RequireOption,
    TimeoutOption,
    describe_bad_input,
    emit,
    note,
    parse_requirement,
    say,
    worst_status,
)
from minewire.cli.progress import progress_display
from minewire.cli.verify.junit import write_junit
from minewire.cli.verify.proofs import Proofs
from minewire.cli.verify.report import VERDICTS, describe, print_report
from minewire.cli.verify.solution import check_solution
from minewire.core.errors import InputError
from minewire.core.signals import Settings
from minewire.verify.promises.table import TABLE, choose_promises

if TYPE_CHECKING:
    from minewire.core.board import Board
    from minewire.core.circuit import Circuit
    from minewire.verify.report import Report


def command(
    files: Annotated[
        list[str],
        typer.Argument(metavar="BOARD... CIRCUIT", help="Board files, then the circuit's file."),
    ],
    formula: FormulaOption = None,
    format_name: FormatOption = None,
    require: RequireOption = None,
    is_open: OpenFlag = False,
    match: Annotated[
        str,
        typer.Option(
            "--match", metavar="name|order", help="How pins pair with the circuit's ports."
        ),
    ] = "name",
    problem: Annotated[
        str | None,
        typer.Option("--problem", metavar="NAME", help="Insist on this problem, not the file's."),
    ] = None,
    order: OrderOption = None,
    promises: PromisesOption = None,
    numbers: NumbersOption = None,
    solution: Annotated[
        str | None,
        typer.Option(
            "--solution", metavar="LAYOUT", help="Check this one layout, not the promises."
        ),
    ] = None,
    certificate: Annotated[
        str | None,
        typer.Option(
            "--certificate", metavar="FILE", help="Write the proof for `minewire referee`."
        ),
    ] = None,
    drat: DratOption = None,
    junit: Annotated[
        str | None,
        typer.Option("--junit", metavar="FILE", help="Write the report as JUnit XML too."),
    ] = None,
    timeout: TimeoutOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Prove that boards keep their promises about a circuit, for all inputs.

    The requirement proved is each board's own, unless --require or --open insists on one.
    """
    from minewire.core.deadline import Deadline
    from minewire.formats.circuits.load import formula_circuit, load_circuit
    from minewire.opening import read_board
    from minewire.verify.ports import check_options, keeping_to, posing, with_bus_order

    check_options(match, timeout)
    deadline = Deadline(timeout)
    settings = parse_requirement(require, is_open)
    asked = [promise.name for promise in choose_promises(promises)]
    boards = files if formula is not None else files[:-1]
    if not boards:
        raise InputError("expected a board and then its circuit, or a board and --formula")
    if [*files, solution].count("-") > 1:
        raise InputError("only one file can come from standard input")
    if solution is not None and len(boards) > 1:
        raise InputError("--solution takes one board")
    if solution is not None and promises:
        raise InputError("--solution checks one layout and no promises; leave out --promises")
    if solution is not None and (certificate, drat, junit) != (None, None, None):
        raise InputError("--solution goes with none of --certificate, --drat and --junit")
    source = files[-1] if formula is None else None
    proofs = Proofs(certificate, drat, source, match, order)
    proofs.check(boards, promises, junit)
    try:
        circuit = (
            formula_circuit(formula or "") if source is None else load_circuit(source, format_name)
        )
    except InputError as error:
        write_junit(junit, [{"board": path, **describe_bad_input(error)} for path in boards])
        raise
    if solution is not None:
        return check_solution(boards[0], circuit, solution, settings, match, as_json)

    statuses, entries = [], []
    for path in boards:
        try:
            board = read_board(path)
            if certificate is not None and problem not in (None, board.problem):
                raise InputError(f"the referee reads the file's problem, {board.problem}", path)
            if certificate is not None and keeping_to(board, numbers) is not board:
                raise InputError("the referee reads the numbers in the board's file", path)
            board = with_bus_order(keeping_to(posing(board, problem), numbers), circuit, match)
            asking = settings, order, match, promises
            report = _verify(path, board, circuit, *asking, deadline.remaining)
            written = proofs.write(path, board, circuit, report, deadline)
        except InputError as error:
            status, entry = BAD_INPUT, describe_bad_input(error)
            if len(boards) == 1:
                write_junit(junit, [{"board": path, **entry}])
                raise
            note(f"minewire: {error}")
        else:
            is_done = report.ok and "undecided" not in written
            status = YES if is_done else NO if report.refuted else UNDECIDED
            entry = describe(board, report) | written
            if not as_json:
                print_report(path, board, report, status)
                proofs.print(written)
        statuses.append(status)
        entries.append({"board": path, "ok": status == YES, "verdict": VERDICTS[status], **entry})
    write_junit(junit, entries)
    status = worst_status(statuses)
    if as_json:
        summary = {
            "ok": status == YES,
            "verdict": VERDICTS[status],
            "promises": _overall(entries, asked),
        }
        emit({**(entries[0] if len(entries) == 1 else summary), "boards": entries})
    elif len(boards) > 1:
        counts = (f"{statuses.count(s)} {word}" for s, word in VERDICTS.items() if s in statuses)
        say(f"{len(boards)} boards: {', '.join(counts)}")
    return status


command.__doc__ = "\n\n".join(
    [inspect.getdoc(command) or "", *(f"{promise.name}: {promise.meaning}." for promise in TABLE)]
)


def _verify(
    path: str,
    board: "Board",
    circuit: "Circuit",
    require: Settings | None,
    order: str | None,
    match: str,
    promises: list[str] | None,
    timeout: float,
) -> "Report":
    from minewire.formats.text import file_label, located
    from minewire.verify.proof import verify_board

    with located(file_label(path)), progress_display() as progress:
        return verify_board(
            board,
            circuit,
            require=require,
            order=order,
            match=match,
            promises=promises,
            timeout=timeout,
            progress=progress,
        )


def _overall(entries: list[dict[str, Any]], asked: list[str]) -> dict[str, bool | None]:
    """Each promise over all boards that make it. A board that was not read settles none."""
    overall: dict[str, bool | None] = {}
    for entry in entries:
        for name, kept in entry.get("promises", dict.fromkeys(asked)).items():
            overall[name] = min(overall.get(name, True), kept, key=[False, None, True].index)
    return overall
