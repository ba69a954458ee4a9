"""The statements that a kernel may use, and their translation into Cython."""

import ast
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from .expressions import OPERATORS, ExpressionTranslator, Value, has_call
from .program import Function, Program, first_line, is_docstring
from .types import INT, NONE, OBJECT, PYTHON_VALUES, SMALL, Array, Type, is_pointer, widened


class Body(NamedTuple):
    """A function's statements in Cython, and what they use."""

    lines: list[str]
    calls: dict[Function, ast.expr]
    python_use: ast.AST | None


def translate_body(program: Program, function: Function, checked: bool) -> Body:
    """The body of a function, with run-time checks if it is to be `checked`.

    A local variable gets the type that holds all its values. A late assignment can widen that type,
    so the function is translated again until no type changes.
    """
    types: dict[str, Type] = {}
    while True:
        translator = _StatementTranslator(program, function, checked, types)
        lines = translator.body()
        if translator.types == types:
            return Body(lines, translator.calls, translator.python_use)
        types = translator.types


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines or ["pass"]]


def _local_names(node: ast.AST) -> Iterator[str]:
    """The names that are assigned in a function, outside its comprehensions."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif not isinstance(child, ast.comprehension):
            yield from _local_names(child)


class _StatementTranslator(ExpressionTranslator):
    """One pass over one function. It follows the flow, to know which variables have a value."""

    def __init__(
        self, program: Program, function: Function, checked: bool, types: dict[str, Type]
    ) -> None:
        super().__init__(program, function, checked)
        names = [*function.parameters, *_local_names(function.node)]
        self.variables = {name: f"v_{name}" for name in names}
        self.parameters = {f"v_{name}": kind for name, kind in function.parameters.items()}
        self.types = types | self.parameters
        self.annotated, self.assigned = set(self.parameters), set(self.parameters)
        self.is_reachable = True
        #: For each loop that is open, the variables that have a value at each of its exits.
        self.loop_exits: list[list[set[str]]] = []
        if any(kind in PYTHON_VALUES for kind in (*self.parameters.values(), function.result)):
            self.python_use = function.node

    def body(self) -> list[str]:
        """The declarations of all variables, and then the statements."""
        node = self.function.node
        lines = self._block(node.body)
        if self.is_reachable and self.function.result != NONE:
            raise self.error(node, f"{node.name} may end without a return statement")
        variables = self.types | {f"t{n}": kind for n, kind in enumerate(self.temporaries)}
        declared = (name for name in variables if name not in self.parameters)
        return _indented([*(f"cdef {variables[name].in_c} {name}" for name in declared), *lines])

    def _block(self, statements: list[ast.stmt]) -> list[str]:
        return [line for n in statements if not is_docstring(n) for line in self._statement(n)]

    def _statement(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Pass():
                return []
            case ast.Expr(ast.Call() as call):
                code, kind = self.call(call)
                if kind in PYTHON_VALUES:
                    self.python_use = self.python_use or node
                    return [code]
                return [code if kind == NONE else f"{self.temporary(kind)} = {code}"]
            case ast.Assign(targets, value):
                return self._assignment(targets, value)
            case ast.AnnAssign(ast.Name(name) as target, annotation, ast.expr() as value):
                variable, kind = self.variables[name], widened(self.kernel.type_of(annotation))
                if self.types.setdefault(variable, kind) != kind:
                    raise self.error(node, f"{name} already has another type")
                self.annotated.add(variable)
                return self._assignment([target], value)
            case ast.AugAssign() if type(node.op) in OPERATORS:
                return self._augmented_assignment(node)
            case ast.If():
                return self._if(node)
            case ast.While() | ast.For():
                return self._loop(node)
            case ast.Break():
                self.loop_exits[-1] += self._leave()
                return ["break"]
            case ast.Continue():
                self._leave()
                return ["continue"]
            case ast.Return():
                return self._return(node)
            case ast.Raise(ast.expr() as exception, None):
                line = f"raise {self.as_type(exception, OBJECT)}"
                self._leave()
                return [line]
            case ast.Assert(test, None):
                if has_call(test):
                    raise self.error(node, "an assertion can make no call, since it is left out")
                line = f"holds({self.condition(test)}, {self.place(node)})"
                return [line] if self.checked else []
        raise self.error(node, f"a kernel cannot use the statement `{first_line(node)}`")

    def _leave(self) -> list[set[str]]:
        """End a path through the function, and return its state for `_join`."""
        states = [set(self.assigned)] if self.is_reachable else []
        self.is_reachable = False
        return states

    def _join(self, states: list[set[str]]) -> None:
        """Go on where these paths meet."""
        self.is_reachable = bool(states)
        self.assigned = set.intersection(*states) if states else set(self.types)

    def _if(self, node: ast.If) -> list[str]:
        lines = [f"if {self.condition(node.test)}:"]
        before = self._leave()
        self._join(before)
        lines += _indented(self._block(node.body))
        after_body = self._leave()
        self._join(before)
        if node.orelse:
            lines += ["else:", *_indented(self._block(node.orelse))]
        self._join(after_body + self._leave())
        return lines

    def _loop(self, node: ast.While | ast.For) -> list[str]:
        before = self._leave()
        self._join(before)
        if isinstance(node, ast.While):
            lines = [f"while {self.condition(node.test)}:"]
        else:
            lines = self._for_header(node)
        if self.checked:
            lines += _indented([f"count_step(arena, {self.place(node)})"])
        self.loop_exits.append([])
        lines += _indented(self._block(node.body))
        breaks = self.loop_exits.pop()
        is_endless = isinstance(node, ast.While) and ast.unparse(node.test) == "True"
        self._join([] if is_endless else before)
        if node.orelse:
            lines += ["else:", *_indented(self._block(node.orelse))]
        self._join(breaks + self._leave())
        return lines

    def _for_header(self, node: ast.For) -> list[str]:
        iterable, item = self.iterable(node.iter)
        if not isinstance(iterable.kind, Array):
            return [f"for {self.bind(node.target, item)} in {iterable.code}:"]
        array, target = self.temporary(iterable.kind), self.bind(node.target, item)
        start = f"{array} = {self.pointer(iterable)}"
        items = f"(<{iterable.kind.item.in_c}*>{array}.items)"
        if iterable.kind.item == SMALL:
            return [start, f"for {target} in {items}[:{array}.size]:"]
        # A list of records may grow or shrink on the way, and Python's loop would see that.
        index = self.temporary(INT)
        step = _indented([f"{target} = {items}[{index}]", f"{index} += 1"])
        return [start, f"{index} = 0", f"while {index} < {array}.size:", *step]

    def _return(self, node: ast.Return) -> list[str]:
        result = self.function.result
        value = self.value(node.value or ast.copy_location(ast.Constant(None), node), result)
        code = self.convert(value, result)
        self._leave()
        if result == NONE:
            return ["return 0"]
        return [f"return <Py_ssize_t>{code}" if is_pointer(result) else f"return {code}"]

    def _assignment(self, targets: list[ast.expr], node: ast.expr) -> list[str]:
        """Python evaluates all values first, and then assigns the targets from left to right."""
        lines: list[str] = []
        match targets, node:
            case [ast.Tuple(parts)], ast.Tuple(nodes) if len(parts) == len(nodes):
                values = map(self.value, nodes, map(self._type_of_target, parts))
                pairs = list(zip(parts, [self._saved(v, lines) for v in values], strict=True))
            case _:
                value = self.value(node, self._type_of_target(targets[0]))
                if len(targets) > 1 or has_call(*targets):
                    value = self._saved(value, lines)
                pairs = [(target, value) for target in targets]
        for target, value in pairs:
            if isinstance(target, ast.Attribute | ast.Subscript):
                code, kind = self.storage(target)
            else:
                code = self.bind(target, value.kind)
                kind = self.types.get(code, OBJECT)
            if kind != NONE:
                lines.append(f"{code} = {self.convert(value, kind)}")
        return lines

    def _type_of_target(self, target: ast.expr) -> Type | None:
        """The type that a target already has, if any."""
        if isinstance(target, ast.Name):
            return self.types.get(self.variables[target.id])
        if isinstance(target, ast.Attribute | ast.Subscript):
            return self.storage(target)[1]
        return None

    def _saved(self, value: Value, lines: list[str]) -> Value:
        """A value in a variable of its own, which is set by a line that is added to `lines`."""
        if isinstance(value.node, ast.Constant):
            return value
        variable = self.temporary(value.kind)
        lines.append(f"{variable} = {value.code}")
        return value._replace(code=variable)

    def _augmented_assignment(self, node: ast.AugAssign) -> list[str]:
        target, current = node.target, self.value(node.target)
        if current.kind in PYTHON_VALUES:
            operand = self.for_python(self.operands([target, node.value])[1])
            return [f"{current.code} {OPERATORS[type(node.op)]}= {operand}"]
        lines: list[str] = []
        if has_call(node) and not isinstance(target, ast.Name):
            # Python finds the record, or the list and the index, only once and before any call.
            target = copy(target)
            target.value = self._evaluated_now(target.value, lines)
            if isinstance(target, ast.Subscript) and self.known_integer(target.slice) is None:
                target.slice = self._evaluated_now(target.slice, lines)
        result = ast.copy_location(ast.BinOp(target, node.op, node.value), node)
        return lines + self._assignment([target], result)

    def _evaluated_now(self, node: ast.expr, lines: list[str]) -> ast.Name:
        """A new local name for an expression, which is set by lines that are added to `lines`."""
        name = ast.copy_location(ast.Name(f"s{node.lineno}_{node.col_offset}"), node)
        self.variables[name.id] = name.id
        lines += self._assignment([name], node)
        return name
