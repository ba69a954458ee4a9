"""What the kernels declare at their top level: imports, constants, classes and functions.

Each kernel keeps its own names, as a Python module does. Their names in C get the kernel's number.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from .types import (
    BIG,
    BOOL,
    FLOAT,
    INT,
    NONE,
    OBJECT,
    SMALL,
    Array,
    Record,
    Simple,
    TranslationError,
    Type,
    is_pointer,
    widened,
)

#: No `int` may be larger in magnitude. One bit is left spare, so negation cannot overflow.
LARGEST_INT = 1 << 62


class Source(NamedTuple):
    """A module's text, and the path that messages give for it."""

    path: str
    text: str

    @property
    def is_kernel(self) -> bool:
        return self.text.startswith('"""Kernel:')


class Intrinsic(Enum):
    """An imported function or decorator that the translator itself implements."""

    EXP = "exp"
    LOG = "log"
    SQRT = "sqrt"
    BIG = "big"
    EXPORTED = "exported"
    WITHOUT_LOCK = "without_lock"


@dataclass(eq=False)
class Function:
    """A function or a method. A method's first parameter is `self`."""

    kernel: "Kernel"
    node: ast.FunctionDef
    name_in_c: str
    owner: Record | None
    parameters: dict[str, Type] = field(default_factory=dict)
    result: Type = NONE
    is_exported: bool = False
    releases_lock: bool = False


Definition = int | float | Type | Function | Intrinsic

#: What a kernel may import from modules that are no kernels.
_IMPORTABLE: dict[str, dict[str, Definition]] = {
    "math": {"exp": Intrinsic.EXP, "log": Intrinsic.LOG, "sqrt": Intrinsic.SQRT},
    "typing": {"TypeAlias": OBJECT},
    "collections.abc": dict.fromkeys(("Callable", "Iterable", "Mapping", "Sequence"), OBJECT),
    "minewire.core.kernels.declarations": {
        "Small": SMALL,
        "Big": BIG,
        "Check": OBJECT,
        "big": Intrinsic.BIG,
        "exported": Intrinsic.EXPORTED,
        "without_lock": Intrinsic.WITHOUT_LOCK,
    },
}
_BUILTIN_TYPES: dict[str, Type] = {
    "int": INT,
    "float": FLOAT,
    "bool": BOOL,
    **dict.fromkeys(("bytes", "dict", "list", "memoryview", "set", "str", "tuple"), OBJECT),
}
#: The syntax of a constant's value: arithmetic on numbers and on earlier constants.
_ARITHMETIC = ast.Constant, ast.Name, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load


def is_docstring(node: ast.stmt) -> bool:
    """Whether a statement is nothing but a string."""
    match node:
        case ast.Expr(ast.Constant(str())):
            return True
    return False


def first_line(node: ast.AST) -> str:
    """The start of a piece of code, for a message."""
    return ast.unparse(node).splitlines()[0]


class Kernel:
    """One kernel's names, and what each stands for."""

    def __init__(self, path: str, number: int) -> None:
        self.path, self.prefix = path, f"k{number}"
        self.names: dict[str, Definition] = {}

    def error(self, node: ast.AST, cause: str) -> TranslationError:
        return TranslationError(self.path, node, cause)

    def define(self, node: ast.AST, name: str, definition: Definition) -> None:
        if name in self.names:
            raise self.error(node, f"{name} is defined twice")
        self.names[name] = definition

    def constant(self, node: ast.expr) -> int | float:
        """The value of arithmetic on numbers and constants."""
        numbers = {name: n for name, n in self.names.items() if isinstance(n, int | float)}
        for part in ast.walk(node):
            is_unknown = isinstance(part, ast.Name) and part.id not in numbers
            if is_unknown or not isinstance(part, _ARITHMETIC):
                raise self.error(node, "a constant must be arithmetic on numbers and constants")
        try:
            value = eval(ast.unparse(node), numbers)
        except (ArithmeticError, TypeError, ValueError) as error:
            raise self.error(node, f"this constant has no value: {error}") from None
        if not isinstance(value, int | float) or not abs(value) <= LARGEST_INT:
            raise self.error(node, "a constant must be a number of at most 62 bits")
        return value

    def type_of(self, annotation: ast.expr) -> Type:
        """The type that an annotation stands for."""
        match annotation:
            case ast.Constant(None):
                return NONE
            case ast.Name(name):
                found = self.names.get(name, _BUILTIN_TYPES.get(name))
                if isinstance(found, Simple | Record | Array):
                    return found
            case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
                # Any pointer to a record may be null. mypy sees to it that only these are.
                if isinstance(kind := self.type_of(left), Record):
                    return kind
                return self._python_container(annotation, [left])
            case ast.Subscript(ast.Name("list"), item):
                if (kind := self.type_of(item)) == SMALL or is_pointer(kind):
                    return Array(kind)
                return OBJECT
            case ast.Subscript(container, inner) if self.type_of(container) == OBJECT:
                return self._python_container(annotation, [inner])
            case ast.Tuple(parts) | ast.List(parts):
                return self._python_container(annotation, parts)
            case ast.Constant(value) if value is Ellipsis:
                return OBJECT
        raise self.error(annotation, f"a kernel has no type `{first_line(annotation)}`")

    def _python_container(self, annotation: ast.expr, parts: list[ast.expr]) -> Type:
        for kind in map(self.type_of, parts):
            if is_pointer(kind):
                raise self.error(annotation, f"a Python object cannot hold a {kind.name}")
        return OBJECT


class Program:
    """The declarations of all kernels among some modules, which are given by their dotted names."""

    def __init__(self, modules: Mapping[str, Source]) -> None:
        self.sources = {name: source for name, source in modules.items() if source.is_kernel}
        self.kernels: dict[str, Kernel] = {}
        self.records: list[Record] = []
        self.functions: list[Function] = []
        self.methods: dict[tuple[Record, str], Function] = {}
        for name in self.sources:
            self._read(name)

    def _read(self, name: str) -> Kernel:
        """The kernel of that name. Those that it imports are read first."""
        if name in self.kernels:
            return self.kernels[name]
        path, text = self.sources[name]
        kernel = self.kernels[name] = Kernel(path, len(self.kernels))
        statements = [node for node in ast.parse(text, path).body if not is_docstring(node)]
        # An annotation may name a class that is defined further down.
        classes = {
            node: Record(node.name, f"{kernel.prefix}_{node.name}")
            for node in statements
            if isinstance(node, ast.ClassDef)
        }
        for node, record in classes.items():
            kernel.define(node, record.name, record)
        for statement in statements:
            if isinstance(statement, ast.ClassDef):
                self._read_class(kernel, statement, classes[statement])
            else:
                self._read_statement(kernel, statement)
        return kernel

    def _read_statement(self, kernel: Kernel, node: ast.stmt) -> None:
        match node:
            case ast.ImportFrom("__future__", [ast.alias("annotations")]):
                pass
            case ast.ImportFrom(str(module), aliases, 0):
                is_kernel = module in self.sources
                offered = self._read(module).names if is_kernel else _IMPORTABLE.get(module, {})
                for alias in aliases:
                    if alias.name not in offered:
                        raise kernel.error(node, f"a kernel cannot import {module}.{alias.name}")
                    kernel.define(node, alias.asname or alias.name, offered[alias.name])
            case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                kernel.define(node, name, kernel.type_of(value))
            case ast.Assign([ast.Name(name)], value):
                kernel.define(node, name, kernel.constant(value))
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
                for target, value in zip(names, values, strict=True):
                    single = ast.copy_location(ast.Assign([target], value), node)
                    self._read_statement(kernel, single)
            case ast.FunctionDef(name):
                kernel.define(node, name, self._read_function(kernel, node, None))
            case _:
                raise kernel.error(node, f"a kernel cannot have `{first_line(node)}` at its top")

    def _read_class(self, kernel: Kernel, node: ast.ClassDef, record: Record) -> None:
        if node.bases or node.keywords or node.decorator_list:
            raise kernel.error(node, "a kernel's class can have no base class and no decorator")
        self.records.append(record)
        for member in node.body:
            match member:
                case ast.AnnAssign(ast.Name(name)) | ast.FunctionDef(name) if (
                    name in record.fields or (record, name) in self.methods
                ):
                    raise kernel.error(member, f"{record.name}.{name} is defined twice")
                case ast.AnnAssign(ast.Name(name), annotation, None):
                    kind = record.fields[name] = kernel.type_of(annotation)
                    if kind in (OBJECT, BIG, NONE):
                        raise kernel.error(member, f"a record cannot hold a {kind.name}")
                case ast.FunctionDef(name) if name == "__init__" or not name.startswith("__"):
                    self.methods[record, name] = self._read_function(kernel, member, record)
                case _ if not is_docstring(member):
                    cause = "a class has only fields without values, __init__ and plain methods"
                    raise kernel.error(member, cause)

    def _read_function(
        self, kernel: Kernel, node: ast.FunctionDef, owner: Record | None
    ) -> Function:
        function = Function(kernel, node, f"f{len(self.functions)}_{node.name}", owner)
        self.functions.append(function)
        given = node.args
        has_defaults = given.defaults or any(given.kw_defaults)
        if has_defaults or given.vararg or given.kwarg or given.posonlyargs:
            raise kernel.error(node, "parameters can have no defaults, stars or slash")
        for index, parameter in enumerate([*given.args, *given.kwonlyargs]):
            if owner and index == 0:
                function.parameters[parameter.arg] = owner
            elif parameter.annotation is None:
                raise kernel.error(parameter, f"the parameter {parameter.arg} has no type")
            else:
                function.parameters[parameter.arg] = widened(kernel.type_of(parameter.annotation))
        if owner and next(iter(function.parameters), None) != "self":
            raise kernel.error(node, "a method's first parameter must be self")
        if node.returns is None:
            raise kernel.error(node, f"the result of {node.name} has no type")
        function.result = widened(kernel.type_of(node.returns))
        for decorator in node.decorator_list:
            meaning = kernel.names.get(ast.unparse(decorator))
            if owner is None or meaning not in (Intrinsic.EXPORTED, Intrinsic.WITHOUT_LOCK):
                cause = "the only decorators are @exported and @without_lock, on methods"
                raise kernel.error(decorator, cause)
            function.is_exported = True
            function.releases_lock |= meaning is Intrinsic.WITHOUT_LOCK
        return function
