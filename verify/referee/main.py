"""The command: a theorem or three files go in, and a statement or a refusal comes out."""

import sys
from collections.abc import Mapping, Sequence

from .checker import Checker
from .games import fresh_inputs
from .notation import Refusal, need
from .readers.board import parse_board
from .readers.certificate import check_syntax, numbered_steps, parse_step
from .readers.circuit import parse_netlist
from .readers.netlist import build_circuit
from .readers.text import read_text
from .readers.theorem import parse_tiles
from .statement import escape, statement
from .theorem import check_theorem

USAGE = "usage: python referee.py BOARD CIRCUIT CERTIFICATE [--open | NAME=BIT...], or THEOREM"


def check_files(
    board_file: str, circuit_file: str, certificate_file: str, require: Mapping[str, int] | None
) -> list[str]:
    """The statement that the files prove, or else `Refusal`. `require` overrules the board's."""
    file, line = board_file, 0  # Where the referee is reading, for the message.
    try:
        board = parse_board(read_text(file))

        file = circuit_file
        netlist = parse_netlist(read_text(file), file)
        circuit = build_circuit(netlist, fresh_inputs(board, netlist.inputs))
        checker = Checker(board, circuit, board.require if require is None else require)

        file = certificate_file
        text = read_text(file, checker.limit)
        # A damaged file is refused at once, and not after a long check of its first part.
        for line, step in numbered_steps(text):  # noqa: B007
            check_syntax(step)
        # The last step is `end`, and that is taken only when all sections have concluded.
        for line, step in numbered_steps(text):  # noqa: B007
            checker.take(*parse_step(step))
        return statement(checker.subject)
    except Exception as error:  # Whatever goes wrong, nothing is proved.
        place = f"{file}:{line}" if line else file
        raise Refusal(escape(f"{place}: {describe_error(error)}")) from None


def check_theorem_file(file: str) -> list[str]:
    """The statement that a theorem's file proves, or else `Refusal`."""
    try:
        return check_theorem(*parse_tiles(read_text(file)))
    except Exception as error:  # Whatever goes wrong, nothing is proved.
        raise Refusal(escape(f"{file}: {describe_error(error)}")) from None


def describe_error(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if isinstance(error, Refusal):
        return f"{error!s:.300}"
    return f"malformed ({type(error).__name__}: {error!s:.200})"


def parse_requirement(words: Sequence[str]) -> dict[str, int] | None:
    """The requirement that the words after the three files insist on, if there are any."""
    if not words:
        return None
    if list(words) == ["--open"]:
        return {}
    settings = [word.rpartition("=") for word in words]
    require = {name: int(bit) for name, sign, bit in settings if sign and bit in ("0", "1")}
    need(len(require) == len(words), "set each pin once, to 0 or 1; %s", USAGE)
    return require


def main(arguments: Sequence[str]) -> int:
    """Print the verdict, and return the exit status."""
    try:
        if len(arguments) == 1:
            lines = check_theorem_file(arguments[0])
        else:
            need(len(arguments) >= 3, USAGE)
            board, circuit, certificate, *words = arguments
            lines = check_files(board, circuit, certificate, parse_requirement(words))
    except Refusal as refusal:
        print(f"NOT PROVED: {refusal}")
        return 1
    print(escape(f"PROVED of {' and '.join(arguments[:2])}:"), *lines, sep="\n  ")
    return 0


if __name__ == "__main__":
    # A name may have letters that the terminal lacks.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.exit(main(sys.argv[1:]))
