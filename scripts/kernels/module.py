"""All kernels as the source of one Cython module.

A class becomes a C struct, a reference a pointer, and a method a C function. Python holds a record
through a *handle*, which has the record's exported methods.
"""

import ast
import hashlib
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from textwrap import indent

from .program import LARGEST_INT, Function, Program, Source
from .statements import Body, translate_body
from .types import (
    FLOAT,
    INT,
    NONE,
    PYTHON_VALUES,
    SMALL,
    Array,
    Record,
    TranslationError,
    Type,
    is_pointer,
)


def translate(modules: Mapping[str, Source], checked: bool = False) -> str:
    """The module for the kernels among these. A `checked` one tests indices and overflow."""
    program = Program(modules)
    bodies = {
        function: translate_body(program, function, checked) for function in program.functions
    }
    _refuse_recursion(bodies)
    unlocked = _unlocked(bodies)
    held = _held_by_python(program)
    _refuse_unexported_classes(program, modules)
    digests = {
        name: hashlib.sha256(source.text.encode()).hexdigest()
        for name, source in program.sources.items()
    }
    supports = ["runtime.pyx", "checks.pyx"] if checked else ["runtime.pyx"]
    parts = [
        *(Path(__file__).with_name(name).read_text("utf-8") for name in supports),
        f"SOURCES = {digests!r}\nIS_CHECKED = {checked}",
        *map(_struct, program.records),
        *(_constructor(program, record, unlocked) for record in program.records),
        *(_function(function, body, function in unlocked) for function, body in bodies.items()),
        *(_handle(program, record) for record in held),
    ]
    return "\n\n".join(parts) + "\n"


def _refuse_recursion(bodies: Mapping[Function, Body]) -> None:
    """Python stops a deep recursion with an exception, but C would crash."""
    try:
        TopologicalSorter({function: body.calls for function, body in bodies.items()}).prepare()
    except CycleError as error:
        callee, caller, *_ = error.args[1]
        call = bodies[caller].calls[callee]
        raise caller.kernel.error(call, "a kernel's functions cannot be recursive") from None


def _unlocked(bodies: Mapping[Function, Body]) -> set[Function]:
    """The functions that run without Python's lock: those that say so, and all that they call."""
    reached = {function: function for function in bodies if function.releases_lock}
    waiting = list(reached)
    for function in waiting:
        body, entry = bodies[function], reached[function]
        if body.python_use:
            cause = f"this needs Python, but {entry.node.name} runs it without Python's lock"
            raise function.kernel.error(body.python_use, cause)
        waiting += [callee for callee in body.calls if callee not in reached]
        reached = dict.fromkeys(body.calls, entry) | reached
    return set(reached)


def _innermost(kind: Type) -> Type:
    return _innermost(kind.item) if isinstance(kind, Array) else kind


def _held_by_python(program: Program) -> list[Record]:
    """The records that exported methods take or give. Refuses what cannot pass to Python."""
    held: dict[str, Record] = {}
    for function in program.functions:
        if not function.is_exported:
            continue
        node, error = function.node, function.kernel.error
        if isinstance(function.result, Array):
            raise error(node, f"an exported method cannot return a {function.result.name}")
        parameters = [*node.args.args, *node.args.kwonlyargs]
        for annotation in filter(None, [*(each.annotation for each in parameters), node.returns]):
            is_optional = any(isinstance(part, ast.BinOp) for part in ast.walk(annotation))
            if is_optional and is_pointer(function.kernel.type_of(annotation)):
                raise error(annotation, "an exported method's records cannot be None")
        for kind in map(_innermost, (*function.parameters.values(), function.result)):
            if isinstance(kind, Record) and held.setdefault(kind.name, kind) is not kind:
                raise error(node, f"two classes that Python sees are named {kind.name}")
    return list(held.values())


def _refuse_unexported_classes(program: Program, modules: Mapping[str, Source]) -> None:
    """Every class that other code asks for by `built` must export its `__init__`."""
    offered = {
        record.name
        for (record, name), method in program.methods.items()
        if name == "__init__" and method.is_exported
    }
    for path, text in modules.values():
        for node in ast.walk(ast.parse(text, path)) if "built(" in text else ():
            match node:
                case ast.Call(ast.Name("built"), [ast.Name(name)]) if name not in offered:
                    cause = f"{name} is no kernel's class with an exported __init__"
                    raise TranslationError(path, node, cause)


def _struct(record: Record) -> str:
    # The 32-bit fields go last, so that they need no padding.
    fields = sorted(record.fields.items(), key=lambda field: field[1].in_c in ("int", "bint"))
    lines = [f"    {kind.in_c} m_{name}" for name, kind in fields] or ["    char unused"]
    return "\n".join([f"cdef struct {record.struct}:", *lines])


def _signature(parameters: Iterable[tuple[str, Type]]) -> str:
    return ", ".join(["Arena arena", *(f"{kind.in_c} v_{name}" for name, kind in parameters)])


def _constructor(program: Program, record: Record, unlocked: set[Function]) -> str:
    """The function that makes a record. Its fields start as zeros."""
    initialiser = program.methods.get((record, "__init__"))
    parameters = initialiser.parameters if initialiser else {}
    lock = " nogil" if initialiser is None or initialiser in unlocked else ""
    signature = _signature(list(parameters.items())[1:])
    lines = [
        f"cdef {record.in_c} new_{record.struct}({signature}) except NULL{lock}:",
        f"    cdef {record.in_c} v_self = <{record.in_c}>arena.take(sizeof({record.struct}))",
    ]
    if initialiser:
        arguments = ", ".join(f"v_{name}" for name in parameters)
        lines.append(f"    {initialiser.name_in_c}(arena, {arguments})")
    return "\n".join([*lines, "    return v_self"])


def _returned(kind: Type) -> tuple[str, str]:
    """The C type in which a result is returned, and the value that signals an exception.

    A pointer is returned as an integer, because a null pointer already stands for None.
    """
    if is_pointer(kind):
        return "Py_ssize_t", " except -1"
    if kind in PYTHON_VALUES:
        return "object", ""
    return kind.in_c, f" except? {-LARGEST_INT - 1}" if kind in (INT, FLOAT) else " except -1"


def _function(function: Function, body: Body, is_unlocked: bool) -> str:
    result, failure = _returned(function.result)
    head = f"cdef inline {result} {function.name_in_c}({_signature(function.parameters.items())})"
    source = f"# {function.kernel.path}:{function.node.lineno}"
    return "\n".join([source, f"{head}{failure}{' nogil' * is_unlocked}:", *body.lines])


def _handle(program: Program, record: Record) -> str:
    """The class through which Python holds a record."""
    methods = [
        indent(_exported_method(record, method), "    ")
        for (owner, _), method in program.methods.items()
        if owner is record and method.is_exported
    ]
    name = f"{record.struct}_handle"
    lines = [f"cdef class {name}(Handle):", *(methods or ["    pass"])]
    return "\n".join([*lines, f"globals()[{record.name!r}] = {name}"])


def _exported_method(record: Record, method: Function) -> str:
    """A handle's method, which converts the arguments, calls the C function and converts back."""
    parameters = list(method.parameters.items())[1:]
    names = [name for name, _ in parameters]
    if keyword_only := len(method.node.args.kwonlyargs):
        names.insert(-keyword_only, "*")
    lines = [f"cdef {kind.in_c} v_{name} = {_from_python(name, kind)}" for name, kind in parameters]
    lines += ["cdef Arena c_arena = self.arena()", "c_arena.steps = 0"]
    arguments = "".join(f", v_{name}" for name, _ in parameters)
    if method.node.name == "__init__":
        lines.append(f"self.record = new_{record.struct}(c_arena{arguments})")
    else:
        call = f"c_result = {method.name_in_c}(c_arena, <{record.in_c}>self.record{arguments})"
        lines.append(f"cdef {_returned(method.result)[0]} c_result")
        lines += ["with nogil:", f"    {call}"] if method.releases_lock else [call]
        if isinstance(method.result, Record):
            handle = f"{method.result.struct}_handle"
            lines.append(f"return lend(self, {handle}.__new__({handle}), <void*>c_result)")
        elif method.result != NONE:
            lines.append("return c_result")
    head = f"def {method.node.name}({', '.join(['self', *names])}):"
    return "\n".join([head, *(f"    {line}" for line in lines)])


def _from_python(value: str, kind: Type) -> str:
    """An argument as C holds it. A list is copied."""
    if isinstance(kind, Array) and kind.item == SMALL:
        return f"pack_numbers(self.arena(), {value})"
    if isinstance(kind, Array):
        each = _from_python(f"{value}_", kind.item)
        return f"pack(self.arena(), [<size_t>{each} for {value}_ in {value}])"
    if isinstance(kind, Record):
        way = "share" if any(map(is_pointer, kind.fields.values())) else "borrow"
        return f"<{kind.in_c}>self.{way}(<{kind.struct}_handle?>{value})"
    return value
