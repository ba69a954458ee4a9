"""Certificates that release 0.1.0 wrote are still accepted. These files are never regenerated."""

from pathlib import Path

import pytest

from helpers.printed_referee import verdict

HERE = Path(__file__).parent
#: Each certificate's circuit, and words that its statement must have.
STORED = {
    "square.bench": "outputs       sum, carry\n  requirement   none",
    "unread-constant.bench": "outputs       f\n",
    "hex.aag": "board         hex,",
    "tri.cnf": "inputs        x1, x2, x3",
    "knight.bench": "board         square with the neighbours [[-2, -1],",
    "one-click.bench": "a player finds each clue and flag",
    "inference.bench": "undetermined",
    "solvability.bench": "for solvability",
    "best-move.bench": "for best-move",
    "best-play.bench": "order         choose a; draw b; choose c",
}


@pytest.mark.parametrize(("name", "words"), STORED.items(), ids=STORED)
def test_a_stored_certificate_is_accepted(name, words):
    circuit = HERE / name
    status, out = verdict(circuit.with_suffix(".json"), circuit, circuit.with_suffix(".cert.gz"))
    assert (status, words in out) == (0, True), out
