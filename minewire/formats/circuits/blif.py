"""The Berkeley Logic Interchange Format, as far as it describes combinational logic."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.formats.circuits.hierarchy import (
    Latch,
    Module,
    flatten,
    undriven_error,
)
from minewire.formats.circuits.netlist import (
    SizeMeter,
    check_gates,
    check_marks,
    cube_literals,
    split_words,
)
from minewire.formats.circuits.unknowns import UNKNOWN, build_with_unknowns
from minewire.formats.text import excerpt, numbered_lines

#: Timing, area and Yosys's annotations, which leave the function as it is.
_ANNOTATIONS = {
    ".area",
    ".attr",
    ".attrib",
    ".clock",
    ".clock_event",
    ".cname",
    ".cycle",
    ".delay",
    ".input_arrival",
    ".input_drive",
    ".max_input_load",
    ".output_load",
    ".output_required",
    ".wire",
    ".wire_load_slope",
}
_UNREADABLE = {
    ".search": "refers to another file; append that file to this one",
    ".blackbox": "hides the function of a model",
}
_PARAMETER_CURE = "in Yosys, run 'hierarchy' and 'techmap' before writing the netlist"
#: The constants that Yosys may use without defining them, and their gates. `$undef` is x.
_IMPLICIT = {"$false": "0", "$true": "1", "$undef": "buf"}


@dataclass
class _Command:
    """A line that starts with a dot, and the rows under it."""

    word: str
    arguments: list[str]
    line: int
    rows: list[tuple[int, str]] = field(default_factory=list)

    def error(self, cause: str) -> InputError:
        return InputError(cause, line=self.line)


class _Model(Module):
    """A module, and what it takes to infer its ports: the signals of `.names`, with their lines."""

    def __init__(self, name: str, meter: SizeMeter) -> None:
        super().__init__(name, meter)
        self.declares_ports = False
        self.read: dict[str, int] = {}
        self.covered: dict[str, int] = {}


def parse_blif(text: str) -> Circuit:
    r"""The circuit of the first model in a BLIF file.

    >>> parse_blif(".inputs a b\n.outputs y\n.names a b y\n11 0").evaluate({"a": 1, "b": 1})
    {'y': 0}
    """
    check_marks(text, r"\.(?:names|subckt|gate)\s", comment="#.*")
    models = _read_models(_commands(text))
    if not models:
        raise InputError("the file holds no model")
    top = next(iter(models.values()))
    flatten(top, models)
    for signal, line in top.undriven().items():
        if not signal.startswith(f"{UNKNOWN} "):
            raise undriven_error(signal, line)
    if not (circuit := build_with_unknowns(top)).nodes:
        raise InputError("the file's first model has no inputs, outputs or gates")
    return circuit


def _joined_lines(text: str) -> Iterator[tuple[int, str]]:
    pieces: list[str] = []
    first = 0
    for number, line in numbered_lines(text):
        content = line.partition("#")[0].rstrip()
        if not content:
            continue
        first = first if pieces else number
        pieces.append(content.removesuffix("\\"))
        check_gates(len(pieces), number)
        if not content.endswith("\\"):
            yield first, "".join(pieces).strip()
            pieces = []
    if pieces:
        raise InputError("the last line ends in '\\', so the file may be cut short", line=first)


def _commands(text: str) -> Iterator[_Command]:
    command = None
    for line, content in _joined_lines(text):
        if content.startswith("."):
            if command:
                yield command
            word, *arguments = split_words(content, line)
            command = _Command(word.lower(), arguments, line)
        elif command and command.word == ".names":
            command.rows.append((line, content))
            check_gates(len(command.rows), line)
        else:
            cause = f"expected a command such as .model or .names, not {excerpt(content)}"
            raise InputError(cause, line=line)
    if command:
        yield command


def _read_models(commands: Iterator[_Command]) -> dict[str, _Model]:
    meter = SizeMeter()
    models: dict[str, _Model] = {}
    model, dont_cares = None, False
    for command in commands:
        if command.word == ".model" or not models:
            name = " ".join(command.arguments) if command.word == ".model" else ""
            if name in models:
                raise command.error(f"two models are named {name}")
            meter.count(10, 0, command.line)  # An empty model takes the memory of some gates.
            model, dont_cares = models.setdefault(name, _Model(name, meter)), False
        if command.word == ".end":
            model = None
        elif model is None:
            raise command.error(f"{command.word} follows .end, outside any model")
        elif command.word == ".exdc":
            dont_cares = True
        elif command.word != ".model" and not dont_cares:
            _apply(command, model)
    for model in models.values():
        _add_constants(model)
        _infer_ports(model)
    return models


def _apply(command: _Command, model: _Model) -> None:
    word, arguments, line = command.word, command.arguments, command.line
    if word in (".inputs", ".input", ".outputs", ".output"):
        declare = model.add_input if word.startswith(".input") else model.add_output
        model.declares_ports = True
        for name in arguments:
            declare(name, line)
    elif word == ".names" and arguments:
        _add_cover(command, model)
    elif word in (".subckt", ".gate") and arguments:
        model.add_instance(arguments[0], _bindings(command), line)
    elif word in (".conn", ".barbuf") and len(arguments) == 2:
        model.add_gate(arguments[1], "buf", arguments[:1], line)
    elif word == ".latch" and len(arguments) >= 2:
        model.latch = model.latch or Latch(arguments[1], line)
    elif word == ".mlatch" and arguments:
        pins = dict(argument.partition("=")[::2] for argument in arguments)
        model.latch = model.latch or Latch(pins.get("Q") or arguments[0], line)
    elif word == ".param":
        if model.instances:  # Its cell may well compute something else with it than without.
            model.flaw = model.flaw or command.error(f".param is not applied; {_PARAMETER_CURE}")
    elif word == ".start_kiss":
        raise command.error("the circuit is sequential: .start_kiss begins a state machine")
    elif word in _UNREADABLE:
        model.flaw = model.flaw or command.error(f"{word} {_UNREADABLE[word]}")
    elif word in (".names", ".subckt", ".gate", ".conn", ".barbuf", ".latch", ".mlatch"):
        raise command.error(f"{word} has the wrong number of arguments")
    elif word.replace(".default_", ".", 1) not in _ANNOTATIONS:
        raise command.error(f"unknown command {excerpt(word)}")


def _add_cover(command: _Command, model: _Model) -> None:
    *fanin, name = command.arguments
    if not model.declares_ports:
        model.read.update(dict.fromkeys(fanin, command.line))
        model.covered[name] = command.line
        model.meter.count(0, len(fanin), command.line)
    cubes, values = [], set()
    for line, row in command.rows:
        *columns, value = split_words(row, line)
        cubes.append(cube := "".join(columns))
        values.add(value)
        if value not in ("0", "1") or cube.strip("01-"):
            cause = f"expected a row of 0, 1 and -, a space, and then 0 or 1, not {excerpt(row)}"
            raise InputError(cause, line=line)
        if len(cube) != len(fanin):
            cause = f"the row has {len(cube)} input columns and its .names has {len(fanin)} inputs"
            raise InputError(cause, line=line)
        if len(values) > 1:
            raise InputError(f"the cover of {name} mixes rows for 0 with rows for 1", line=line)
    literals = (cube_literals(fanin, cube) for cube in cubes)
    model.add_cover(name, literals, "0" not in values, command.line)


def _bindings(command: _Command) -> dict[str, str]:
    bindings: dict[str, str] = {}
    for argument in command.arguments[1:]:
        port, _, signal = argument.partition("=")
        if not port or not signal:
            raise command.error(f"expected PORT=SIGNAL, not {excerpt(argument)}")
        if port in bindings:
            raise command.error(f"the port {port} is connected twice")
        bindings[port] = signal
    return bindings


def _add_constants(model: _Model) -> None:
    used = model.undriven()
    for _, bindings, line in model.instances:
        used.update(dict.fromkeys(bindings.values(), line))
    for name, kind in _IMPLICIT.items():
        if name in used and name not in model:
            model.add_gate(name, kind, [model.fresh(UNKNOWN)] if kind == "buf" else [], used[name])


def _infer_ports(model: _Model) -> None:
    """A model that declares no ports has its undriven and its unread signals for ports."""
    if model.declares_ports or model.instances:
        return
    for signal, line in model.read.items():
        if signal not in model:
            model.add_input(signal, line)
    for signal, line in model.covered.items():
        if signal not in model.read:
            model.add_output(signal, line)
