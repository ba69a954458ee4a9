"""A cell library, copied into the records that the kernels read."""

from collections import defaultdict
from functools import cache

from minewire.core.kernels.loading import built
from minewire.reduce.compact.kernels.masters import Master, MasterPort, MatchGroup, WirePiece
from minewire.reduce.compact.kernels.wires import WireTable
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.library.masters import Relation
from minewire.reduce.compact.library.wire_tables import RADIUS, Match, WireTableSpec


class LibraryRecords:
    """A library's masters, wire tables and matches as records.

    A master stores its offsets in the floorplan that is being worked on. So threads can share a
    `CellLibrary`, but each needs its own records.
    """

    def __init__(self, library: CellLibrary) -> None:
        self.library, port = library, cache(built(MasterPort))
        self.masters = [
            built(Master)(
                number,
                cost=spec.cost,
                width=spec.width,
                ports=[port(*each) for each in spec.ports],
                sites=list(spec.sites),
                is_plain=spec.is_plain,
                is_window=spec.is_window,
                signal_parity=spec.signal_parity,
            )
            for number, spec in enumerate(library.masters)
        ]
        self.real_wires = self._wire_table(library.real_wires, library.period)
        self.placeholder_wires = self._wire_table(library.placeholder_wires, 1)
        self._groups: dict[tuple[str, Relation], list[MatchGroup]] = {}

    def _wire_table(self, spec: WireTableSpec, period: int) -> WireTable:
        @cache
        def piece(match: Match) -> WirePiece:
            return built(WirePiece)(self.masters[match.master], match.first_port, match.flips)

        pieces = [[list(map(piece, matches)) for matches in heading] for heading in spec.pieces]
        plain = self.library.masters[spec.pieces[0][0][0].master]
        return built(WireTable)(pieces, spec.costs, RADIUS, period, plain.cost)

    def match_groups(self, kind: str, relation: Relation) -> list[MatchGroup]:
        """A node's matches, grouped so that a search can rule out a whole group at once."""
        if (kind, relation) not in self._groups:
            groups = defaultdict(list)
            for number, first_port, flips in self.library.matches(kind, relation):
                sides = tuple([port.side for port in self.library.masters[number].ports])
                groups[first_port, flips, sides].append(self.masters[number])
            self._groups[kind, relation] = [
                built(MatchGroup)(masters, first_port, flips)
                for (first_port, flips, _), masters in groups.items()
            ]
        return self._groups[kind, relation]
