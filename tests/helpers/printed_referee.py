"""The file that `minewire referee --print` gives, as a module, and small files to run it on."""

import contextlib
import io
import json
import types
from dataclasses import dataclass, field
from unittest import mock

import minewire

SOURCE = minewire.referee_source()


def load(source):
    module = types.ModuleType("referee")
    exec(compile(source, "referee.py", "exec"), module.__dict__)
    return module


referee = load(SOURCE)


def verdict(*arguments, module=referee):
    """The exit status of the referee's command, and what it prints."""
    with contextlib.redirect_stdout(io.StringIO()) as out:
        return module.main([str(argument) for argument in arguments]), out.getvalue()


NOT, BUF = (f"INPUT(a)\nOUTPUT(f)\nf = {kind}(a)\n" for kind in ("NOT", "BUF"))
#: A circuit with no inputs and no outputs.
NOTHING = "aag 0 0 0 0 0\n"
FINISH = "total 1; play; end"
# With one input, the cells of "?1?" are the variables 2, 3 and 4.
SETTLE = "clues; same 4 2 : 1; same 8 3 : 3"
WIRE = f"{SETTLE}; model; {FINISH}"


def pins(outputs=None, **inputs):
    return {"pins": {"inputs": inputs, "outputs": outputs or {}}}


@dataclass
class Case:
    """Three files: by default a right proof that "?1?" is an inverter, and mostly with one fault.

    `message` is a part of the refusal. `forged` says that the files would be accepted if the one
    check that refuses them were left out.
    """

    message: str = ""
    rows: str = "?1?"
    keys: dict = field(default_factory=lambda: pins({"f": [0, 2]}, a=[0, 0]))
    circuit: str = NOT
    steps: str = WIRE
    forged: bool = True
    more: dict = field(default_factory=dict)
    header: str = "minewire-certificate 1"
    words: tuple = ()
    limits: dict = field(default_factory=dict)
    circuit_name: str = "circuit"

    def __str__(self):
        return self.message

    def write(self, folder):
        """Write the files, and return the arguments of the referee's command."""
        board = {"format": "minewire-board", "version": 1, "tiling": "square"}
        board |= {"rows": self.rows.split("/"), **self.keys, **self.more}
        texts = [json.dumps(board), self.circuit, "\n".join([self.header, *self.steps.split("; ")])]
        paths = [folder / name for name in ("board", self.circuit_name, "certificate")]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return [*map(str, paths), *self.words]

    def verdict(self, folder, module=referee):
        with mock.patch.dict(module.__dict__, self.limits):
            return verdict(*self.write(folder), module=module)

    def is_refused_by(self, verdict):
        status, out = verdict
        return status == 1 and out.startswith("NOT PROVED") and self.message in out
