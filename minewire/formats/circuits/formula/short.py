"""A small circuit as a formula, for a board to show what it is about."""

from minewire.core.circuit import GATES, OUTPUT, Circuit

_LONGEST = 400
_SIGNS = {"and": " & ", "or": " | ", "xor": " ^ "}


def short_formula(circuit: Circuit) -> str | None:
    """The outputs as formulas over the inputs, unless that is too long to read.

    >>> from minewire.formats.circuits.load import formula_circuit
    >>> short_formula(formula_circuit("a -> b c'"))
    '~a | (b & ~c)'
    """
    if len(circuit.nodes) > _LONGEST:
        return None
    #: For each node its text, and that text as an operand, which may need brackets.
    texts: list[tuple[str, str]] = []
    for name, kind, fanin in circuit.nodes:
        if not fanin:
            texts.append((name, name) if kind == "input" else (kind, kind))
            continue
        operation, negated = GATES[kind]
        body = _SIGNS[operation].join(texts[node][1] for node in fanin)[: _LONGEST + 1]
        whole, operand = (body, f"({body})") if len(fanin) > 1 else texts[fanin[0]]
        texts.append((f"~{operand}", f"~{operand}") if negated else (whole, operand))
    is_named = list(circuit.outputs) != [OUTPUT]
    parts = (f"{name} = " * is_named + texts[node][0] for name, node in circuit.outputs.items())
    return text if 0 < len(text := "; ".join(parts)) <= _LONGEST else None
