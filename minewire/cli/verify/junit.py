"""`minewire verify --junit`: a suite for each board, and a case for each promise."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from minewire.core.files import write_atomic
from minewire.core.signals import printable

#: A case's name, the element that says how it did not pass, and a message.
_Case = tuple[str, str | None, str]
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def write_junit(path: str | None, entries: Sequence[Mapping[str, Any]]) -> None:
    """Write the boards' entries of `--json` to `path`, if there is one."""
    if path is None:
        return
    from xml.etree import ElementTree

    root = ElementTree.Element("testsuites", name="minewire verify")
    for entry in entries:
        board = printable(entry["board"])
        suite = ElementTree.SubElement(root, "testsuite", name=board)
        for name, outcome, message in _cases(entry):
            case = ElementTree.SubElement(suite, "testcase", classname=board, name=name)
            if outcome is not None:
                ElementTree.SubElement(case, outcome, message=printable(message))
            elif message:
                ElementTree.SubElement(case, "system-out").text = printable(message)
    for group in (root, *root):
        group.set("tests", str(len(group.findall(".//testcase"))))
        for attribute, outcome in _COUNTS.items():
            group.set(attribute, str(len(group.findall(f".//{outcome}"))))
    del root.attrib["skipped"]  # The schema has it only for a single suite.
    ElementTree.indent(root)
    write_atomic(path, ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")


def _cases(entry: Mapping[str, Any]) -> Iterator[_Case]:
    """Undecided is an error, since a skipped case would let the job pass."""
    if "error" in entry:
        yield "input", "error", entry["error"]
        return
    for name, kept in entry["promises"].items():
        if kept is None:
            yield name, "error", "undecided in the time allowed"
        elif not kept:
            witness = entry["witnesses"][name]
            inputs = f"; inputs: {_words(witness['inputs'])}" if witness["inputs"] else ""
            yield name, "failure", witness["reason"] + inputs
        elif name in entry["trivial"]:
            yield name, None, "holds only because the board has no layout"
        else:
            yield name, None, f"requirement: {_words(entry['require']) or 'none (open)'}"
    for name in entry["not_checked"]:
        yield name, "skipped", "left out by --promises"
    if entry["flaw"] is not None:
        yield "position", "failure", entry["flaw"]["reason"]
    for name in ("certificate", "drat"):
        if entry.get(name):
            yield name, None, ""
        elif name in entry:
            outcome = "error" if "undecided" in entry else "skipped"
            yield name, outcome, entry.get("undecided", "it needs a proof")


def _words(bits: Mapping[str, int]) -> str:
    return " ".join(f"{name}={bit}" for name, bit in bits.items())
