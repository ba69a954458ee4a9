"""The referee as one file: the modules of `verify/referee/`, one after another.

Each module imports only from the standard library and, by relative imports, from modules before
it, and no two define the same name. So they are joined by leaving out those relative imports.
"""

import ast
from importlib import resources

#: The referee's modules, in the order in which they are to be read.
PARTS = (
    "__init__.py",
    "notation.py",
    "variants.py",
    "rule.py",
    "subject.py",
    "deduction.py",
    "consistency.py",
    "games.py",
    "replay.py",
    "checker.py",
    "statement.py",
    "tiles.py",
    "theorem.py",
    "readers/__init__.py",
    "readers/text.py",
    "readers/values.py",
    "readers/game.py",
    "readers/board.py",
    "readers/theorem.py",
    "readers/netlist.py",
    "readers/circuit.py",
    "readers/certificate.py",
    "main.py",
)


def referee_source() -> str:
    """The text of the stand-alone referee, which needs only the standard library."""
    folder = resources.files("minewire.verify.referee")
    introduction, *parts = (folder.joinpath(name).read_text("utf-8") for name in PARTS)
    return introduction + "".join(
        _heading(name) + _without_relative_imports(text)
        for name, text in zip(PARTS[1:], parts, strict=True)
    )


def _heading(file_name: str) -> str:
    title = file_name.removesuffix(".py").removesuffix("/__init__")
    bar = "# " + "=" * 98
    return f"\n\n{bar}\n# {title}\n{bar}\n"


def _without_relative_imports(text: str) -> str:
    imports = [
        node for node in ast.parse(text).body if isinstance(node, ast.ImportFrom) and node.level
    ]
    if not imports:
        return text
    # They stand together, after a blank line. Line numbers start at 1.
    lines = text.splitlines(keepends=True)
    del lines[imports[0].lineno - 2 : imports[-1].end_lineno]
    return "".join(lines)
