"""The expressions that a kernel may use, each with its type and its translation into Cython.

Arithmetic on C numbers is done in 64 bits. Whatever involves a Python object is left to Python.
"""

import ast
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from .program import LARGEST_INT, Function, Intrinsic, Program, first_line
from .types import (
    BIG,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NONE,
    NUMBERS,
    OBJECT,
    PYTHON_VALUES,
    SMALL,
    Array,
    Record,
    TranslationError,
    Type,
    is_pointer,
    widened,
)

OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
}
_COMPARISONS: dict[type[ast.AST], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
#: The operators that can overflow, and the functions of `checks.pyx` that test them.
_CHECKED = {"+": "add", "-": "subtract", "*": "multiply", "<<": "shift_left", ">>": "shift_right"}
#: Builtins that a kernel may call on Python objects.
_PYTHON_BUILTINS = {
    *("abs", "all", "any", "bytes", "dict", "enumerate", "list", "max", "min", "reversed"),
    *("set", "sorted", "sum", "tuple", "zip", "AssertionError", "ValueError"),
}


class Value(NamedTuple):
    """A translated expression, and the code that it came from."""

    code: str
    kind: Type
    node: ast.expr


def has_call(*nodes: ast.AST) -> bool:
    """Whether evaluating any of these might change a record or a list."""
    return any(isinstance(part, ast.Call) for node in nodes for part in ast.walk(node))


def common_type(first: Type, second: Type) -> Type | None:
    """The type that holds the values of both types unchanged, if there is one."""
    kinds = {first, second}
    if len(kinds) == 1:
        return first
    if kinds == set(INTEGERS):
        return INT
    if kinds & set(PYTHON_VALUES) and not any(map(is_pointer, kinds)):
        return BIG if BIG in kinds else OBJECT
    if NONE in kinds:
        other = second if first == NONE else first
        return other if isinstance(other, Record) else None
    return None


class ExpressionTranslator:
    """Translates the expressions of one function, and notes what they use."""

    def __init__(self, program: Program, function: Function, checked: bool) -> None:
        self.program, self.function, self.checked = program, function, checked
        self.kernel = function.kernel
        #: The C variable for each local name in scope, and the type of each C variable.
        self.variables: dict[str, str] = {}
        self.types: dict[str, Type] = {}
        #: The variables whose type is stated, and those that are sure to have a value here.
        self.annotated: set[str] = set()
        self.assigned: set[str] = set()
        self.temporaries: list[Type] = []
        #: The kernel functions that it calls, each with the first such call.
        self.calls: dict[Function, ast.expr] = {}
        #: The first expression that needs Python's lock, if any does.
        self.python_use: ast.AST | None = None

    def error(self, node: ast.AST, cause: str) -> TranslationError:
        return self.kernel.error(node, cause)

    def temporary(self, kind: Type) -> str:
        """A new C variable."""
        self.temporaries.append(kind)
        return f"t{len(self.temporaries) - 1}"

    def place(self, node: ast.expr | ast.stmt) -> str:
        """A C string with a node's file and line, for the message of a failed check."""
        return repr(f"{self.kernel.path}:{node.lineno}".encode())

    def value(self, node: ast.expr, wanted: Type | None = None) -> Value:
        """An expression. `wanted` only decides whether a new list is C's or Python's."""
        code, kind = self._translate(node, wanted)
        if kind == NONE and not isinstance(node, ast.Constant | ast.Name):
            raise self.error(node, f"`{first_line(node)}` has no value")
        if kind in PYTHON_VALUES:
            self.python_use = self.python_use or node
        return Value(code, kind, node)

    def operands(self, nodes: Sequence[ast.expr], wanted: Sequence[Type] = ()) -> list[Value]:
        """Expressions that are evaluated from left to right.

        C reads a field only when it needs the value. So a value is saved in a variable if a call
        follows it, since that call might change the field.
        """
        values = []
        for index, node in enumerate(nodes):
            value = self.value(node, wanted[index] if wanted else None)
            is_fixed = isinstance(node, ast.Constant | ast.Name) or value.kind in PYTHON_VALUES
            if not is_fixed and value.kind != NONE and has_call(*nodes[index + 1 :]):
                value = value._replace(code=f"({self.temporary(value.kind)} := {value.code})")
            values.append(value)
        return values

    def convert(self, value: Value, kind: Type) -> str:
        """A value as that type, where that loses nothing or else raises an exception."""
        code, given, node = value
        if given == kind:
            return code
        if kind == SMALL:
            code = self.convert(value, INT)
            return f"narrow({code}, {self.place(node)})" if self.checked else f"(<int>{code})"
        if given == NONE and isinstance(kind, Record):
            return f"(<{kind.in_c}>NULL)"
        if kind in PYTHON_VALUES and not is_pointer(given):
            self.python_use = self.python_use or node
            return f"(<object>{code})" if given in NUMBERS else code
        if (given, kind) == (BOOL, INT) or (given == OBJECT and kind in NUMBERS):
            return f"(<{kind.in_c}>{code})"
        raise self.error(node, f"`{first_line(node)}` has the type {given.name}, not {kind.name}")

    def as_type(self, node: ast.expr, kind: Type) -> str:
        return self.convert(self.value(node, kind), kind)

    def for_python(self, value: Value) -> str:
        """An operand of a Python operation. Cython converts a number, or has a faster way."""
        code = self.convert(value, OBJECT)
        return value.code if value.kind in NUMBERS else code

    def condition(self, node: ast.expr) -> str:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            word = " and " if isinstance(node.op, ast.And) else " or "
            return f"({word.join(map(self.condition, node.values))})"
        value = self.value(node)
        if isinstance(value.kind, Array):
            return f"({self.pointer(value)}.size != 0)"
        if isinstance(value.kind, Record):
            return f"({value.code} != NULL)"
        if value.kind in (INT, FLOAT):
            return f"({value.code} != 0)"
        return self.convert(value._replace(kind=OBJECT) if value.kind == BIG else value, BOOL)

    def pointer(self, value: Value) -> str:
        """A record or a list that is about to be looked into."""
        if not self.checked or value.code == "v_self":
            return value.code
        return f"(<{value.kind.in_c}>not_null({value.code}, {self.place(value.node)}))"

    def storage(self, node: ast.Attribute | ast.Subscript) -> tuple[str, Type]:
        """A field or an item, to be read or written, and the type in which it is stored."""
        if isinstance(node, ast.Attribute):
            owner = self.value(node.value)
            if not isinstance(owner.kind, Record) or node.attr not in owner.kind.fields:
                raise self.error(node, f"{owner.kind.name} declares no field {node.attr}")
            return f"{self.pointer(owner)}.m_{node.attr}", owner.kind.fields[node.attr]
        owner, index = self.operands([node.value, node.slice])
        if isinstance(node.ctx, ast.Store):
            self.refuse_change_of_argument(node.value)
        if not isinstance(owner.kind, Array):
            return f"{self.convert(owner, OBJECT)}[{self.for_python(index)}]", OBJECT
        if isinstance(node.slice, ast.Slice):
            raise self.error(node, f"a {owner.kind.name} cannot be sliced")
        array, position, item = self.pointer(owner), self.convert(index, INT), owner.kind.item
        counts_from_end = (known := self.known_integer(node.slice)) is not None and known < 0
        if counts_from_end or self.checked:
            saved = self.temporary(owner.kind)
            array = f"({saved} := {array})"
            if counts_from_end:
                position = f"{saved}.size + {position}"
            if self.checked:
                position = f"within({position}, {saved}, {self.place(node)})"
        return f"(<{item.in_c}*>{array}.items)[{position}]", item

    def refuse_change_of_argument(self, changed: ast.expr) -> None:
        """Refuse to change a list that Python passed, since the compiled method gets a copy."""
        kind = self.function.parameters.get(ast.unparse(changed))
        if self.function.is_exported and isinstance(kind, Array):
            raise self.error(changed, f"Python passes a copy of a {kind.name}, and would miss this")

    def known_integer(self, node: ast.expr) -> int | None:
        """The value of an expression, if it is an integer made of nothing but constants."""
        if any(isinstance(n, ast.Name) and n.id in self.variables for n in ast.walk(node)):
            return None
        try:
            number = self.kernel.constant(node)
        except TranslationError:
            return None
        return number if isinstance(number, int) else None

    def bind(self, target: ast.expr, kind: Type) -> str:
        """The variable for a name that gets a value of that type; or the pattern for a tuple."""
        if isinstance(target, ast.Tuple) and kind in PYTHON_VALUES:
            return f"({''.join(f'{self.bind(part, OBJECT)}, ' for part in target.elts)})"
        if not isinstance(target, ast.Name):
            raise self.error(target, f"a kernel cannot assign this value to `{first_line(target)}`")
        variable = self.variables[target.id]
        known = self.types.setdefault(variable, kind)
        if variable in self.annotated:
            self.convert(Value(variable, kind, target), known)
        elif common := common_type(known, kind):
            self.types[variable] = common
        else:
            raise self.error(target, f"{target.id} has the types {known.name} and {kind.name}")
        self.assigned.add(variable)
        return variable

    def _translate(self, node: ast.expr, wanted: Type | None) -> tuple[str, Type]:
        match node:
            case ast.Constant(constant):
                return self._constant(node, constant)
            case ast.Name(name):
                return self._name(node, name)
            case ast.Attribute() | ast.Subscript():
                code, kind = self.storage(node)
                return f"(<long long>{code})" if kind == SMALL else code, widened(kind)
            case ast.BinOp(ast.List([first]), ast.Mult(), count) if isinstance(wanted, Array):
                zero = "0" if wanted.item == SMALL else "None"
                if ast.unparse(first) != zero or isinstance(wanted.item, Array):
                    raise self.error(node, "only [0] * n and [None] * n make a list in C")
                length = self.as_type(count, INT)
                return f"zeros(arena, {length}, sizeof({wanted.item.in_c}))", wanted
            case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
                return self._arithmetic(node, OPERATORS[type(operator)], left, right)
            case ast.UnaryOp(ast.Not(), operand):
                return f"(not {self.condition(operand)})", BOOL
            case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
                value, sign = self.value(operand), "-" if isinstance(operator, ast.USub) else "~"
                keeps_type = value.kind in PYTHON_VALUES or (value.kind, sign) == (FLOAT, "-")
                kind = value.kind if keeps_type else INT
                return f"({sign}{self.convert(value, kind)})", kind
            case ast.BoolOp(operator, operands):
                codes, kind = self._alike(node, [self.value(operand) for operand in operands])
                if is_pointer(kind):
                    raise self.error(node, "`and` and `or` cannot give a record or a list")
                word = " and " if isinstance(operator, ast.And) else " or "
                return f"({word.join(codes)})", kind
            case ast.IfExp(test, body, orelse):
                codes, kind = self._alike(node, [self.value(n, wanted) for n in (body, orelse)])
                return f"({codes[0]} if {self.condition(test)} else {codes[1]})", kind
            case ast.Compare():
                return self._comparison(node), BOOL
            case ast.Call():
                return self.call(node)
            case ast.List() | ast.ListComp():
                return self._list(node, wanted)
        return self._python_display(node), OBJECT

    def _constant(self, node: ast.expr, constant: object) -> tuple[str, Type]:
        match constant:
            case None:
                return "None", NONE
            case bool():
                return repr(constant), BOOL
            case int() if abs(constant) <= LARGEST_INT:
                return f"({constant}LL)", INT
            case float() if abs(constant) < float("inf"):
                return f"({constant!r})", FLOAT
            case str():
                return repr(constant), OBJECT
        raise self.error(node, f"a kernel cannot hold the constant {first_line(node)}")

    def _name(self, node: ast.expr, name: str) -> tuple[str, Type]:
        if name in self.variables:
            if (variable := self.variables[name]) not in self.assigned:
                raise self.error(node, f"{name} may have no value yet")
            kind = self.types[variable]
            if kind == INT and not variable.startswith("v_"):
                # Cython infers the type of a comprehension's variable, and may give it 32 bits.
                return f"(<long long>{variable})", kind
            return "None" if kind == NONE else variable, kind
        if isinstance(constant := self.kernel.names.get(name), int | float):
            return self._constant(node, constant)
        raise self.error(node, f"{name} is neither a local variable nor a constant")

    def _alike(self, node: ast.expr, values: Sequence[Value]) -> tuple[list[str], Type]:
        """Values of which any one may become the result, in the type that they have in common."""
        kind = values[0].kind
        for value in values[1:]:
            if (common := common_type(kind, value.kind)) is None:
                raise self.error(node, f"this mixes the types {kind.name} and {value.kind.name}")
            kind = common
        return [self.convert(value, kind) for value in values], kind

    def _arithmetic(
        self, node: ast.expr, sign: str, left: ast.expr, right: ast.expr
    ) -> tuple[str, Type]:
        values = self.operands([left, right])
        kinds = {value.kind for value in values}
        if not kinds <= set(NUMBERS):
            first, second = map(self.for_python, values)
            if not kinds & set(PYTHON_VALUES):
                raise self.error(node, "None is no number")
            return f"({first} {sign} {second})", BIG if BIG in kinds else OBJECT
        if FLOAT in kinds or sign == "/":
            if sign not in ("+", "-", "*", "/"):
                raise self.error(node, f"a kernel cannot use {sign} on a float")
            return f"(<double>{values[0].code} {sign} <double>{values[1].code})", FLOAT
        if self.known_integer(left) is not None and self.known_integer(right) is not None:
            return self._constant(node, self.kernel.constant(node))
        first, second = (self.convert(value, INT) for value in values)
        if self.checked and sign in _CHECKED:
            return f"{_CHECKED[sign]}({first}, {second}, {self.place(node)})", INT
        return f"({first} {sign} {second})", INT

    def _comparison(self, node: ast.Compare) -> str:
        match node:
            case ast.Compare(left, [ast.Is() | ast.IsNot() as operator], [right]):
                values = self.operands([left, right])
                (first, second), kind = self._alike(node, values)
                if not is_pointer(kind) and (kind not in PYTHON_VALUES or values[1].kind != NONE):
                    raise self.error(node, "`is` compares only records, lists and None")
                return f"({first} {'is' if isinstance(operator, ast.Is) else 'is not'} {second})"
            case ast.Compare(left, [ast.In() | ast.NotIn() as operator], [right]):
                item, container = (self.convert(v, OBJECT) for v in self.operands([left, right]))
                return f"({item} {'in' if isinstance(operator, ast.In) else 'not in'} {container})"
        values = self.operands([node.left, *node.comparators])
        in_c = all(value.kind in NUMBERS for value in values)
        first, *rest = (value.code if in_c else self.for_python(value) for value in values)
        for comparison, code in zip(node.ops, rest, strict=True):
            if type(comparison) not in _COMPARISONS:
                raise self.error(node, "`is` and `in` cannot be part of a chain of comparisons")
            first += f" {_COMPARISONS[type(comparison)]} {code}"
        return f"({first})" if in_c else f"(<bint>({first}))"

    def call(self, node: ast.Call) -> tuple[str, Type]:
        """A call, and the type of its result."""
        if node.keywords or any(isinstance(each, ast.Starred) for each in node.args):
            raise self.error(node, "a kernel cannot pass arguments by keyword or with a star")
        match node.func:
            case ast.Attribute():
                return self._method_call(node, node.func)
            case ast.Name(name) if name in self.variables:
                callee, *arguments = self.operands([node.func, *node.args])
                listed = ", ".join(map(self.for_python, arguments))
                code = f"{self.convert(callee, OBJECT)}({listed})"
                return f"returned_to_python(arena, {code})" if self.checked else code, OBJECT
            case ast.Name(name) if name not in self.kernel.names:
                return self._builtin_call(node, name, self.operands(node.args))
            case ast.Name(name):
                definition = self.kernel.names[name]
                if isinstance(definition, Function):
                    return self._kernel_call(node, definition, node.args)
                if isinstance(definition, Record):
                    return self._construction(node, definition), definition
                if isinstance(definition, Intrinsic):
                    return self._builtin_call(node, definition, self.operands(node.args))
        raise self.error(node, f"a kernel cannot call `{first_line(node.func)}`")

    def _arguments(
        self, node: ast.Call, function: Function, nodes: Sequence[ast.expr], kinds: Sequence[Type]
    ) -> str:
        if len(nodes) != len(kinds) or function.node.args.kwonlyargs:
            raise self.error(node, f"these are not the arguments of {function.node.name}")
        self.calls.setdefault(function, node)
        return ", ".join(["arena", *map(self.convert, self.operands(nodes, kinds), kinds)])

    def _kernel_call(
        self, node: ast.Call, function: Function, nodes: Sequence[ast.expr]
    ) -> tuple[str, Type]:
        arguments = self._arguments(node, function, nodes, list(function.parameters.values()))
        code, kind = f"{function.name_in_c}({arguments})", function.result
        return f"(<{kind.in_c}>{code})" if is_pointer(kind) else code, kind

    def _construction(self, node: ast.Call, record: Record) -> str:
        if initialiser := self.program.methods.get((record, "__init__")):
            kinds = list(initialiser.parameters.values())[1:]
            return f"new_{record.struct}({self._arguments(node, initialiser, node.args, kinds)})"
        if node.args:
            raise self.error(node, f"{record.name} takes no arguments")
        return f"new_{record.struct}(arena)"

    def _method_call(self, node: ast.Call, method: ast.Attribute) -> tuple[str, Type]:
        kind, nodes = self.value(method.value).kind, [method.value, *node.args]
        if isinstance(kind, Record):
            if (kind, method.attr) in self.program.methods and method.attr != "__init__":
                return self._kernel_call(node, self.program.methods[kind, method.attr], nodes)
        elif isinstance(kind, Array) and kind.item != SMALL:
            self.refuse_change_of_argument(method.value)
            match method.attr, self.operands(nodes, [kind] + [kind.item] * len(node.args)):
                case "append", [array, item]:
                    added = self.convert(item, kind.item)
                    return f"append(arena, {self.pointer(array)}, {added})", NONE
                case "clear", [array]:
                    return f"clear({self.pointer(array)})", NONE
                case "pop", [array]:
                    return f"(<{kind.item.in_c}>pop({self.pointer(array)}))", kind.item
        elif kind in PYTHON_VALUES:
            owner, *arguments = map(self.for_python, self.operands(nodes))
            return f"{owner}.{method.attr}({', '.join(arguments)})", OBJECT
        raise self.error(node, f"a kernel cannot call this {method.attr} of a {kind.name}")

    def _builtin_call(
        self, node: ast.Call, name: str | Intrinsic, values: list[Value]
    ) -> tuple[str, Type]:
        match name, values:
            case Intrinsic.BIG, [value]:
                return self.convert(value, BIG), BIG
            case Intrinsic.EXP | Intrinsic.LOG | Intrinsic.SQRT as function, [value]:
                code = f"{function.value}({self._as_float(value)})"
                return f"finite({code}, {self.place(node)})" if self.checked else code, FLOAT
            case "len", [value] if isinstance(value.kind, Array):
                return f"(<long long>{self.pointer(value)}.size)", INT
            case "len", [value]:
                return f"(<long long>len({self.convert(value, OBJECT)}))", INT
            case "bool", [value]:
                return self.condition(value.node), BOOL
            case "float", [value]:
                return self._as_float(value), FLOAT
            case "int", [Value(code, kind)] if kind == FLOAT:
                code = f"finite_integer({code}, {self.place(node)})" if self.checked else code
                return f"(<long long>{code})", INT
            case "int", [Value(code, kind)] if kind in PYTHON_VALUES:
                return f"(<long long>int({code}))", INT
            case "int", [value]:
                return self.convert(value, INT), INT
            case ("abs", [_]) | ("min" | "max", [_, _, *_]) if all(
                value.kind in NUMBERS for value in values
            ):
                codes, kind = self._alike(node, values)
                return self._extreme(str(name), codes, kind), kind
            case str(), _ if name in _PYTHON_BUILTINS:
                arguments = ", ".join(self.convert(value, OBJECT) for value in values)
                return f"(<object>{name}({arguments}))", OBJECT
        raise self.error(node, f"a kernel cannot call `{first_line(node)}`")

    def _extreme(self, name: str, codes: list[str], kind: Type) -> str:
        """`abs`, `min` or `max`. Cython's own `min` and `max` evaluate the first argument last."""
        function = f"{name}_of_{'floats' if kind == FLOAT else 'ints'}"
        if name == "abs":
            return f"{function}({codes[0]})"
        return reduce(lambda first, second: f"{function}({first}, {second})", codes)

    def _as_float(self, value: Value) -> str:
        return f"(<double>{value.code})" if value.kind in NUMBERS else self.convert(value, FLOAT)

    def _list(self, node: ast.List | ast.ListComp, wanted: Type | None) -> tuple[str, Type]:
        """A new list. It is C's if C's is wanted, or if its items are records."""
        item = wanted.item if isinstance(wanted, Array) else None
        if isinstance(node, ast.ListComp):
            loops, items = self._comprehension(node, [node.elt], item)
        elif item and not node.elts:
            return "zeros(arena, 0, 0)", Array(item)
        else:
            loops, items = "", self.operands(node.elts, [item] * len(node.elts) if item else ())
        if item is None and items and is_pointer(items[0].kind):
            item = items[0].kind
        if item is None:
            return f"[{', '.join(map(self.for_python, items))}{loops}]", OBJECT
        # The items are gathered in a Python list, and then packed.
        self.python_use = self.python_use or node
        if item == SMALL:
            numbers = ", ".join(self.convert(value, INT) for value in items)
            return f"pack_numbers(arena, [{numbers}{loops}])", Array(item)
        addresses = ", ".join(f"<size_t>{self.convert(value, item)}" for value in items)
        return f"pack(arena, [{addresses}{loops}])", Array(item)

    def _python_display(self, node: ast.expr) -> str:
        """A tuple, a dictionary, or a part of a list or an index, all of which are Python's."""
        match node:
            case ast.Tuple(items):
                listed = "".join(f"{self.convert(item, OBJECT)}, " for item in self.operands(items))
                return f"({listed})"
            case ast.Dict(keys, values) if None not in keys:
                parts = [part for pair in zip(keys, values, strict=True) for part in pair if part]
                codes = [self.for_python(value) for value in self.operands(parts)]
                return f"{{{', '.join(map('{}: {}'.format, codes[::2], codes[1::2]))}}}"
            case ast.DictComp(key, value):
                loops, pair = self._comprehension(node, [key, value], None)
                return f"{{{': '.join(map(self.for_python, pair))}{loops}}}"
            case ast.Starred(value):
                return f"*{self.as_type(value, OBJECT)}"
            case ast.Slice(lower, upper, step):
                bounds = [bound or ast.Constant(None) for bound in (lower, upper, step)]
                return f"slice({', '.join(map(self.for_python, self.operands(bounds)))})"
        raise self.error(node, f"a kernel cannot use the expression `{first_line(node)}`")

    def _comprehension(
        self, node: ast.ListComp | ast.DictComp, results: list[ast.expr], wanted: Type | None
    ) -> tuple[str, list[Value]]:
        """A comprehension's loops, and its results. Its variables are its own, as in Python."""
        outer, loops = self.variables, ""
        for loop in node.generators:
            iterable, item = self.iterable(loop.iter)
            if isinstance(iterable.kind, Array):
                if has_call(node):
                    cause = f"a comprehension over a {iterable.kind.name} can make no calls"
                    raise self.error(node, f"{cause}, since those might change the list")
                items = f"(<{iterable.kind.item.in_c}*>{self.pointer(iterable)}.items)"
                iterable = iterable._replace(code=f"{items}[:{iterable.code}.size]")
            names = [part for part in ast.walk(loop.target) if isinstance(part, ast.Name)]
            own = {name.id: f"c{name.lineno}_{name.col_offset}_{name.id}" for name in names}
            self.variables = self.variables | own
            loops += f" for {self.bind(loop.target, item)} in {iterable.code}"
            loops += "".join(f" if {self.condition(test)}" for test in loop.ifs)
        values = self.operands(results, [wanted] if wanted else ())
        self.variables = outer
        return loops, values

    def iterable(self, node: ast.expr) -> tuple[Value, Type]:
        """What a loop runs over, and the type of its items."""
        match node:
            case ast.Call(ast.Name("range"), [_, *_] as bounds, []) if not (
                "range" in self.variables or "range" in self.kernel.names
            ):
                if len(bounds) > 2 and not self.known_integer(bounds[2]):
                    raise self.error(node, "the step of a range must be a constant other than 0")
                codes = [self.convert(bound, INT) for bound in self.operands(bounds[:2])]
                codes += [str(self.known_integer(step)) for step in bounds[2:]]
                return Value(f"range({', '.join(codes)})", INT, node), INT
        value = self.value(node)
        if isinstance(value.kind, Array):
            return value, widened(value.kind.item)
        if value.kind not in PYTHON_VALUES:
            raise self.error(node, f"a loop cannot run over a {value.kind.name}")
        return value._replace(code=f"(<object>{value.code})"), OBJECT
