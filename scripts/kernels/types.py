"""The types of a kernel's values, and the error for code that cannot be translated."""

import ast
from dataclasses import dataclass, field


class TranslationError(Exception):
    """A kernel uses something that would not mean the same once it is compiled."""

    def __init__(self, path: str, node: ast.AST, cause: str) -> None:
        super().__init__(f"{path}:{getattr(node, 'lineno', 1)}: {cause}")


@dataclass(frozen=True)
class Simple:
    """A type without parts: a C number, `None`, or a value that stays a Python object."""

    name: str
    in_c: str


INT = Simple("int", "long long")
#: Only fields and items of lists are `Small`. Reading one gives an `int`.
SMALL = Simple("Small", "int")
FLOAT = Simple("float", "double")
BOOL = Simple("bool", "bint")
NONE = Simple("None", "bint")
OBJECT = Simple("Python object", "object")
BIG = Simple("Big", "object")

INTEGERS = INT, BOOL
NUMBERS = INT, BOOL, FLOAT
PYTHON_VALUES = OBJECT, BIG


@dataclass(eq=False)
class Record:
    """A kernel's class. It becomes a C struct, and a reference to it a pointer."""

    name: str
    #: Its name in C, which no class of another kernel has.
    struct: str
    fields: dict[str, "Type"] = field(default_factory=dict)

    @property
    def in_c(self) -> str:
        return f"{self.struct}*"


@dataclass(frozen=True)
class Array:
    """A list that C holds. Its items are `Small` numbers, records, or other such lists."""

    item: "Type"
    in_c = "List*"

    @property
    def name(self) -> str:
        return f"list[{self.item.name}]"


Type = Simple | Record | Array


def is_pointer(kind: Type) -> bool:
    """Whether values of this type live in C's memory, where Python code cannot see them."""
    return isinstance(kind, Record | Array)


def widened(kind: Type) -> Type:
    """The type of the value that a field or an item of this type gives when it is read."""
    return INT if kind == SMALL else kind
