"""The netlists of Yosys's `write_json`."""

import json
from typing import Any, TypeVar

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.formats.circuits.cells import LATCH_CELL, define_cell, is_yosys_gate
from minewire.formats.circuits.hierarchy import Module, flatten
from minewire.formats.circuits.netlist import SizeMeter
from minewire.formats.circuits.unknowns import UNKNOWN, build_with_unknowns
from minewire.formats.circuits.verilog.reader import parse_synthesised
from minewire.formats.circuits.yosys.synthesis import has_yosys, synthesise_json
from minewire.formats.text import excerpt

_Object = dict[str, Any]
_T = TypeVar("_T")
_KINDS = {dict: "an object", list: "a list", str: "a string", int: "a number"}
#: A cell that only records where a flattened module came from.
_NOTE = "$scopeinfo"


def yosys_circuit(content: _Object) -> Circuit:
    """The circuit of the top module. Cells wider than a bit go through Yosys first."""
    sources = {
        name: source
        for name, source in _members(content, "modules").items()
        if not _flag(source, "blackbox")
    }
    top, meter = _top(sources), SizeMeter()
    needed = [top]
    scopes = {top: _Scope(top, sources[top], meter)}
    for name in needed:
        for kind in _cell_types(sources[name]):
            if kind in sources and kind not in scopes:
                scopes[kind] = _Scope(kind, sources[kind], meter)
                needed.append(kind)
    kinds = {kind for name in needed for kind in _cell_types(sources[name])} - sources.keys()
    wide = any(kind.startswith("$") and not is_yosys_gate(kind) for kind in kinds)
    if wide and has_yosys() and not any(map(LATCH_CELL.search, kinds)):
        modules = {name: sources[name] for name in needed}
        return parse_synthesised(synthesise_json(json.dumps({"modules": modules}), top))
    for scope in scopes.values():
        scope.add_cells(scopes)
    flatten(scopes[top].module, {name: scope.module for name, scope in scopes.items()})
    return build_with_unknowns(scopes[top].module)


def _field(owner: _Object, key: str, kind: type[_T], default: _T | None = None) -> _T:
    if not isinstance(value := owner.get(key, default), kind):
        raise InputError(f'in a Yosys netlist "{key}" is {_KINDS[kind]}, not {excerpt(value)}')
    return value


def _members(owner: _Object, key: str) -> dict[str, _Object]:
    members = _field(owner, key, dict, {})
    return {name: _field(members, name, dict) for name in members}


def _flag(owner: _Object, attribute: str) -> bool:
    """An attribute is a number, or a string of binary digits."""
    return "1" in str(_field(owner, "attributes", dict, {}).get(attribute, 0))


def _cell_types(source: _Object) -> list[str]:
    kinds = (_field(cell, "type", str) for cell in _members(source, "cells").values())
    return [kind for kind in dict.fromkeys(kinds) if kind != _NOTE]


def _top(sources: dict[str, _Object]) -> str:
    used = {kind for source in sources.values() for kind in _cell_types(source)}
    tops = [name for name, source in sources.items() if _flag(source, "top")]
    tops = tops or [name for name in sources if name not in used]
    if len(tops) != 1:
        cause = f"both {tops[0]} and {tops[1]} could be" if tops else "no module is"
        raise InputError(f"{cause} the top module; in Yosys, run 'hierarchy -top NAME'")
    return tops[0]


def _bits(owner: _Object, key: str = "bits") -> list[int | str]:
    bits = _field(owner, key, list)
    for bit in bits:
        if not isinstance(bit, int) and bit not in ("0", "1", "x", "z"):
            raise InputError(f'a bit is a number, "0", "1", "x" or "z", not {excerpt(bit)}')
    return bits


class _Scope:
    """A module, and the signal for each of its numbered bits."""

    def __init__(self, name: str, source: _Object, meter: SizeMeter) -> None:
        self.module, self._source = Module(name, meter), source
        #: The signals of each port, from the least significant up.
        self.ports: dict[str, list[str]] = {}
        self._signals: dict[int | str, str] = {}
        nets = _members(source, "netnames")
        shown_last = sorted(nets, key=lambda net: not nets[net].get("hide_name"))
        self._hints = {bit: net for net in shown_last for bit in _bits(nets[net])}
        ports = _members(source, "ports")
        # Inputs claim their bits first, since an output may be one of them.
        for port in sorted(ports, key=lambda port: ports[port].get("direction") != "input"):
            self._add_port(port, ports[port], _flag(nets.get(port, {}), "single_bit_vector"))

    def _add_port(self, name: str, port: _Object, vector: bool) -> None:
        module, bits, offset = self.module, _bits(port), _field(port, "offset", int, 0)
        if (direction := _field(port, "direction", str)) not in ("input", "output"):
            raise InputError(f"the port {name} is {direction}, but a pin is an input or an output")
        names = [name]
        if len(bits) != 1 or offset or vector:
            names = [f"{name}[{offset + place}]" for place in range(len(bits))]
        step = -1 if port.get("upto") else 1
        if step < 0 and len(bits) > 1:
            module.msb_first.add(name)
        self.ports[name] = names[::step]
        for signal, bit in zip(names, bits[::step], strict=True):
            claimed = isinstance(bit, str) or self._signals.setdefault(bit, signal) != signal
            if direction == "output":
                if claimed:
                    module.add_gate(signal, "buf", [self._signal(bit)])
                module.add_output(signal)
            elif claimed:
                raise InputError(f"the input {signal} is tied to a constant or to another input")
            else:
                module.add_input(signal)

    def _signal(self, bit: int | str) -> str:
        if bit in ("x", "z"):
            return self.module.fresh(UNKNOWN)
        if bit not in self._signals:
            self._signals[bit] = self.module.fresh(self._hints.get(bit, f"bit_{bit}"))
            if isinstance(bit, str):
                self.module.add_gate(self._signals[bit], bit, [])
        return self._signals[bit]

    def add_cells(self, scopes: dict[str, "_Scope"]) -> None:
        for label, cell in _members(self._source, "cells").items():
            if (kind := cell["type"]) == _NOTE:
                continue
            child, connections = scopes.get(kind), _field(cell, "connections", dict, {})
            bindings: dict[str, str] = {}
            cure = "in Yosys, run 'hierarchy' before writing the netlist"
            # A cell that stays unknown, such as `$add` without Yosys, is refused later by name.
            is_read = child is not None or is_yosys_gate(kind)
            is_read = is_read or define_cell(Module(kind), kind, connections)
            if is_read and cell.get("parameters"):
                raise InputError(f"the cell {label} sets parameters of {kind}; {cure}")
            for port in connections:
                signals = [self._signal(bit) for bit in _bits(connections, port)]
                inner = child.ports.get(port, [port]) if child else [port]
                if signals and len(signals) != len(inner) and is_read:
                    cause = f"the cell {label} has {len(signals)} bits on {port}, not {len(inner)}"
                    raise InputError(f"{cause}; {cure}")
                bindings.update(zip(inner, signals, strict=False))
            self.module.add_instance(kind, bindings, None)
