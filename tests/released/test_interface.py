"""A program or script written for the release still runs. Additions are allowed."""

import inspect
from pathlib import Path

import pytest
import typer

import minewire
from minewire.cli.app import application

HERE = Path(__file__).parent
API = (HERE / "api.txt").read_text().splitlines()
FLAGS = dict(line.split(": ") for line in (HERE / "flags.txt").read_text().splitlines())


def breaks(old, new):
    """The parameters over which a call that fits the signature `old` can go wrong with `new`."""
    found = []
    for place, (name, was) in enumerate(old.parameters.items()):
        now = new.parameters.get(name)
        if was.kind == was.KEYWORD_ONLY:
            stays = now and now.kind in (now.KEYWORD_ONLY, now.POSITIONAL_OR_KEYWORD)
        else:
            stays = now and now.kind == was.kind
            if was.kind == was.POSITIONAL_OR_KEYWORD:
                stays = stays and list(new.parameters).index(name) == place
        if stays and was.default is not was.empty:
            stays = now.default is not now.empty and was.default in (..., now.default)
        if not stays:
            found.append(name)
    for name, now in new.parameters.items():
        gathers = now.kind in (now.VAR_POSITIONAL, now.VAR_KEYWORD)
        if name not in old.parameters and now.default is now.empty and not gathers:
            found.append(name)
    return found


def signature(parameters):
    return inspect.signature(eval(f"lambda {parameters}: None"))


@pytest.mark.parametrize(
    ("parameters", "broken"),
    [
        ("a, b=1, c=2, new=0, *more", []),
        ("a=0, b=1, *, new=0, c=2", []),
        ("x, b=1, *, c=2", ["a", "x"]),
        ("a, new=0, b=1, *, c=2", ["b"]),
        ("a, *, b=1, c=2", ["b"]),
        ("a, b, *, c=3, new", ["b", "c", "new"]),
    ],
)
def test_what_counts_as_a_break(parameters, broken):
    assert breaks(signature("a, b=1, *, c=2"), signature(parameters)) == broken


def test_every_public_name_takes_the_same_calls():
    assert len(API) > 100
    for line in API:
        path, bracket, parameters = line.removesuffix(")").partition("(")
        name, _, member = path.partition(".")
        assert name in minewire.__all__
        found = getattr(minewire, name)
        if member:
            assert hasattr(found, member) or member in found.__dataclass_fields__, line
            found = getattr(found, member, None)
        if bracket:
            assert breaks(signature(parameters), inspect.signature(found)) == [], line


def test_attributes_that_only_instances_have():
    error = minewire.InputError("cause", "file", 7)
    assert (error.cause, error.file, error.line) == ("cause", "file", 7)
    assert isinstance(error, ValueError)
    for kind in (minewire.InputError, minewire.NoLayoutError, minewire.UndecidedError):
        assert issubclass(kind, minewire.MinewireError)
    solver = minewire.Solver(minewire.Board.from_rows(["1?"]), timeout=9, progress=print)
    assert (solver.board.rows, solver.timeout, solver.progress) == (["1?"], 9, print)


def words(command):
    """A command's parameters, as flags.txt spells them."""
    for parameter in command.params:
        is_option = parameter.param_type_name == "option"
        for name in [*parameter.opts, *parameter.secondary_opts] if is_option else ["ARGUMENT"]:
            word = name + "=" * (is_option and not parameter.is_flag)
            word += "..." * (parameter.multiple or parameter.nargs == -1)
            yield word if parameter.required else f"[{word}]"


def test_every_command_takes_the_same_arguments_and_flags():
    assert len(FLAGS) > 10
    root = typer.main.get_command(application(["--help"]))
    for path, released in FLAGS.items():
        command = root
        for name in path.split()[1:]:
            command = command.commands[name]
        today = list(words(command))
        for word in released.split():
            kept = next((w for w in (word, f"{word}...") if w in today), f"[{word}]")
            assert kept in today, f"{path} {word}"
            today.remove(kept)
        assert [word for word in today if not word.startswith("[")] == [], path
