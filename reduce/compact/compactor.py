"""Compaction: from a plan to a small, legal floorplan with a gadget for every node and wire.

The plan is drafted in an area that is a little too small, annealed, legalised and squeezed. Those
are steps 2 to 5. The caller makes the plan (step 1) and assembles the best result (step 6).
"""

from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.progress import StageProgress
from minewire.core.rules.shapes import Cell
from minewire.reduce.annealing import RandomStream
from minewire.reduce.budget import COMPACTING
from minewire.reduce.compact.engine import Engine, Snapshot
from minewire.reduce.compact.library.records import LibraryRecords
from minewire.reduce.compact.step1_plan import Plan
from minewire.reduce.compact.step2_draft import draft, pitch_for
from minewire.reduce.compact.step3_anneal import anneal
from minewire.reduce.compact.step4_legalise import legalise
from minewire.reduce.compact.step5_squeeze import squeeze
from minewire.reduce.frame import Frame

#: If legalisation fails, the plan is drafted again with this many times the pitch.
_PITCH_GROWTH = 1.25
#: By this draft the pitch has grown more than tenfold, so a lack of room cannot be the cause.
_MOST_DRAFTS = 12


class CompactLayout(NamedTuple):
    """A plan, its legal floorplan, and the height and width of that in sites."""

    plan: Plan
    snapshot: Snapshot
    size: Cell


def compact(
    plan: Plan,
    records: LibraryRecords,
    frame: Frame,
    effort: float,
    random: RandomStream,
    progress: StageProgress,
) -> CompactLayout:
    """A small layout of the plan, found with that effort."""
    library, engine = records.library, Engine(plan, records, random)
    work = COMPACTING.steps(effort, plan.nodes)
    pitch = pitch_for(plan, library, work)
    for _ in range(_MOST_DRAFTS):
        engine.load(draft(plan, library, pitch))
        anneal(engine, frame, work, progress)
        if legalise(engine, frame, work, progress):
            return CompactLayout(plan, *squeeze(engine, frame, work, progress))
        pitch *= _PITCH_GROWTH
    raise InputError(f"the {library.tiling.name} library's gadgets cannot be joined into a board")
