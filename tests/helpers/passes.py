"""The passes of the layout, one at a time."""

from minewire.core.rules.tiling import TILINGS
from minewire.formats.circuits.load import as_circuit
from minewire.reduce.compact.compactor import compact
from minewire.reduce.compact.library.cell_library import cell_library_for
from minewire.reduce.compact.library.records import LibraryRecords
from minewire.reduce.compact.step1_plan import make_plan
from minewire.reduce.compact.step6_assemble import assemble, stamp_assembly
from minewire.reduce.frame import ANY_FRAME
from minewire.reduce.layout import seeded
from minewire.reduce.logic.mapper import map_circuit
from minewire.reduce.logic.netlist import build_netlist
from minewire.reduce.place.connections import connect, regrouped
from minewire.reduce.place.placer import Region, place
from minewire.reduce.route import router
from minewire.reduce.route.costs import routing_costs

SQUARE = cell_library_for(TILINGS["square"], False)


def nobody(*_):
    pass


def netlist_of(circuit):
    return build_netlist(map_circuit(as_circuit(circuit), 0), {})


def routed(netlist, library, work=300):
    region, chance = Region(library.row_shift), seeded(0)
    placement = place(connect(netlist), region, 100, chance, nobody)
    costs = routing_costs(library.area, library.wire_pitch, netlist.parts)
    return router.route(placement, region, costs, work * len(netlist.parts), chance, nobody)


def plan_of(netlist, drawn):
    return make_plan(regrouped(netlist, connect(netlist), drawn.connections), drawn)


def geometry_of(netlist, drawn, library=SQUARE, seed=0):
    return compact(
        plan_of(netlist, drawn), LibraryRecords(library), ANY_FRAME, 0, seeded(seed), nobody
    )


def board_of(netlist, drawn, library=SQUARE):
    return stamp_assembly(
        assemble(geometry_of(netlist, drawn, library), library), library, {}, ANY_FRAME
    )
