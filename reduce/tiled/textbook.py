"""The textbook style in tiles. A band has a row of places for inverters, and one for tracks."""

from collections.abc import Iterator, Mapping

from minewire.core.board import LABEL_ROWS, Board, Placed
from minewire.core.circuit import Circuit
from minewire.core.rules.shapes import Cell
from minewire.gadgets.tiles.jobs import BLANK, Job, job
from minewire.gadgets.tiles.tile import TileSet
from minewire.reduce.textbook.cell_library import JOBS
from minewire.reduce.textbook.gates import read_gates
from minewire.reduce.textbook.plan import Instance, Plan, Track, make_plan
from minewire.reduce.tiled.sheet import Sheet

#: A place's job, the kind of gadget to note there, and what leaves it to the east and the south.
_Part = tuple[Job, str, dict[str, str]]


def tiled_textbook_board(circuit: Circuit, library: TileSet, require: Mapping[str, int]) -> Board:
    """The board that has the circuit's own gates, one for one, below a rail for each input."""
    if not (gates := read_gates(circuit)).rails:
        return Sheet(library, {}).board()
    plan = make_plan(gates, require, library.size**2)
    tracks = [*plan.rails, *(track for band in plan.bands for track in band)]
    places = _places(plan, tracks)
    parts = dict(_parts(places))
    # A blank row below each band leaves room for its labels.
    bands = range(len(plan.rails), len(plan.rails) + len(plan.bands))
    blanks = {(2 * band + 1, 0): BLANK for band in bands}
    sheet = Sheet(library, blanks | {place: part[0] for place, part in parts.items()})
    rails = zip(circuit.inputs, plan.rails, strict=False)
    return sheet.board(
        inputs={name: sheet.pin(places[rail.instances[0]], "E") for name, rail in rails},
        outputs={name: sheet.pin(places[t.instances[-1]], "W") for name, t in plan.outputs.items()},
        require=require,
        gadgets=_notes(sheet, parts),
        labels=[_label(sheet, track, places) for track in tracks[len(plan.rails) :]],
    )


def _places(plan: Plan, tracks: list[Track]) -> dict[Instance, Cell]:
    """Where each instance lies. What is in no column starts a rail, or ends a track."""
    columns = {each: number for number, column in enumerate(plan.columns, 1) for each in column}
    return {
        each: (2 * track.band, columns.get(each, len(plan.columns) + 1 if each.before else 0))
        for track in tracks
        for each in track.instances
    }


def _parts(places: Mapping[Instance, Cell]) -> Iterator[tuple[Cell, _Part]]:
    """Each instance, and the wires that come to it from the left and from above."""
    for instance, (row, column) in places.items():
        (kind, sides), name = JOBS[instance.job], instance.track.signal.name
        passing = instance.operand.signal.name if instance.operand else name
        general = {"tap": "splitter", "bend": "wire"}.get(kind, kind)
        yield (row, column), (job(general, sides), kind, {"E": name, "S": passing})
        for between in range(places[instance.before][1] + 1, column) if instance.before else ():
            yield (row, between), (job("wire", "WE"), "wire", {"E": name})
        if instance.above and instance.operand:
            for between in range(places[instance.above][0] + 1, row):
                yield (between, column), (job("wire", "NS"), "wire", {"S": passing})
            if instance.operand.inverted:
                inverted = job("inverter", "NS"), "inverter", {"S": instance.operand.name}
                yield (row - 1, column), inverted


def _notes(sheet: Sheet, parts: Mapping[Cell, _Part]) -> list[Placed]:
    """What each place carries, its block, and then a single cell that shows each of its signals."""
    boxes, probes = [], []
    for (row, column), (done, kind, leaving) in parts.items():
        names = {side: name for side, name in leaving.items() if side in done.sides}
        if "N" in done.sides:
            names["N"] = parts[row - 1, column][2]["S"]
        carried = ", ".join(dict.fromkeys([*names.values(), *leaving.values()]))
        boxes.append(sheet.place_note((row, column), "wire", carried))
        if kind != "wire":
            boxes.append(sheet.block_note((row, column), kind, carried))
            cells = {side: sheet.pin((row, column), side) for side in "ES" if side in names}
            probes += [Placed("wire", *at, 1, 1, names[side]) for side, at in cells.items()]
    return boxes + probes


def _label(sheet: Sheet, track: Track, places: Mapping[Instance, Cell]) -> Placed:
    """A box round the blocks that compute a gate, up to the cell that shows its result."""
    ends = track.instances[0], track.instances[track.block - 1]
    first, last = (
        sheet.place_note(places[end], track.signal.kind, track.signal.label) for end in ends
    )
    width = last.column + last.width + sheet.library.target.rim - first.column
    return first._replace(height=first.height + LABEL_ROWS, width=width)
