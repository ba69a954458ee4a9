from itertools import pairwise

import pytest

from minewire.reduce.budget import COMPACTING, PLACING, ROUTING, budget_for

from helpers.awkward import random_circuit, ripple_adder
from helpers.passes import netlist_of


@pytest.mark.parametrize("schedule", [PLACING, ROUTING, COMPACTING])
def test_steps_for_each_thing_fall_with_the_size_and_rise_with_the_effort(schedule):
    by_size = [schedule.steps(1, 10**power) for power in range(8)]
    by_effort = [schedule.steps(effort, 500) for effort in (0, 0.01, 0.2, 1, 5)]
    assert by_size == sorted(by_size, reverse=True)
    assert by_effort == sorted(by_effort)
    assert 0 < by_size[-1] < by_effort[0] <= schedule.least < by_effort[-1]


@pytest.mark.parametrize("circuit", [ripple_adder(1), ripple_adder(200), random_circuit(0, 8, 300)])
def test_less_effort_never_gets_more_steps(circuit):
    netlist = netlist_of(circuit)
    budgets = [budget_for(netlist, 1.3**power / 1000) for power in range(50)]
    totals = [
        budget.attempts * budget.routing_work for budget in [budget_for(netlist, 0), *budgets]
    ]
    assert all(less <= more for less, more in pairwise(totals))
