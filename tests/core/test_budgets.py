"""Callers of `Sat.attempt` outside the proofs must not take an exhausted budget for an answer."""

import pytest

import minewire
from minewire.core.sat.solver import Sat

from helpers.verify_oracle import exhaust_every_budget


def test_an_unknown_value_that_is_not_proved_hidden_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "masked.v"
    path.write_text("module m(input a, output y); assign y = (a & 1'bx) & ~a; endmodule")
    assert list(minewire.read_circuit(path).graph["outputs"]) == ["y"]
    exhaust_every_budget(monkeypatch)
    with pytest.raises(minewire.InputError):
        minewire.read_circuit(path)


def test_a_gadget_that_cannot_be_tidied_is_still_found(monkeypatch):
    attempt, given_up = Sat.attempt, []
    monkeypatch.setattr(Sat, "solve", lambda sat, assume=(): attempt(sat, assume, 1 << 30))
    monkeypatch.setattr(Sat, "attempt", lambda *call: given_up.append(call))
    gadget = minewire.search_gadget("6x3", ["x:W"], ["y:E"], "00,11")
    assert given_up
    assert minewire.check_gadget(gadget).ok
