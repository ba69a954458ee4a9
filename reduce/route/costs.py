"""The router's prices. They follow from the areas of the gadgets, so they suit every tiling."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from minewire.reduce.logic.network import Component
from minewire.reduce.route.grid import FORBIDDEN
from minewire.reduce.sides import ACROSS, DOWN, is_end

#: The units: a tile of straight wire costs 8, and an AND gate has an area of 48. Both are large
#: enough that other figures can be rounded to whole numbers.
_STRAIGHT_COST, _GATE_AREA = 8, 48
#: A tile's side is taken to be this share of the side of a square with an AND gate's area.
_TILE_SIDE = 0.78
#: A bend or a splitter costs a little more than its area says. A crossover costs much more, since
#: it ties two wires together, which hinders the compactor.
_BEND_FACTOR, _CROSSOVER_FACTOR = 1.15, 2.3
#: How strongly dense places are avoided, and the density that is free: one gate beside a tile.
_DENSITY_WEIGHT, _FREE_DENSITY = 300, 100


class Areas(NamedTuple):
    """The arguments of `RoutingGrid.set_areas`, from which it reckons the cost of density."""

    shapes: list[int]
    crossing: int
    parts: list[int]
    density_weight: int
    free_density: int


class Costs(NamedTuple):
    """The cost of each shape of wire in a tile, the extra cost of a crossing, and all areas."""

    shapes: tuple[int, ...]
    crossing: int
    areas: Areas


def routing_costs(
    area_of: Callable[[str, int], float], wire_pitch: float, parts: Iterable[Component]
) -> Costs:
    """The costs for routing these parts.

    `area_of` gives the sites that a kind of gadget with so many ports takes, or 0 if there is none.
    `wire_pitch` is the number of sites from one wire to the next.
    """
    gate, crossover = area_of("and", 3), area_of("crossover", 4)
    straight, unit = wire_pitch * _TILE_SIDE * gate**0.5, _GATE_AREA / gate
    shape_areas, shape_costs = [0.0] * 16, [0] * 16
    for shape in range(16):
        if shape in (ACROSS, DOWN):
            shape_areas[shape], shape_costs[shape] = straight, _STRAIGHT_COST
        elif not is_end(shape):
            ports = shape.bit_count()
            area = shape_areas[shape] = area_of("bend" if ports == 2 else "splitter", ports)
            cost = max(_STRAIGHT_COST + 1, round(_STRAIGHT_COST * _BEND_FACTOR * area / straight))
            shape_costs[shape] = cost if area else FORBIDDEN
    # The grid knows a part only by its number of pins, so it gets the mean area of such parts.
    totals, counts = [0.0] * 5, [0] * 5
    for (kind, pins), count in Counter((part.kind, len(part.literals)) for part in parts).items():
        totals[pins] += count * area_of(kind, pins)
        counts[pins] += count
    areas = Areas(
        [round(unit * area) for area in shape_areas],
        max(0, round(unit * (crossover - 2 * straight))),
        [round(unit * total / (count or 1)) for total, count in zip(totals, counts, strict=True)],
        _DENSITY_WEIGHT,
        _FREE_DENSITY,
    )
    # The two wires of a crossing have already paid as straight wires.
    crossing = round(_STRAIGHT_COST * (_CROSSOVER_FACTOR * crossover / straight - 2))
    return Costs(tuple(shape_costs), max(_STRAIGHT_COST // 2, crossing), areas)
