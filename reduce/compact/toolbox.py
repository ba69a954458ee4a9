"""A kit as the kernels' records."""

from collections import defaultdict
from functools import cache

from minewire.core.kernels.loading import built
from minewire.reduce.compact.charts import RADIUS, Steps, Way
from minewire.reduce.compact.forms import Form, Lead, Mouth, Use
from minewire.reduce.compact.kit import Kit
from minewire.reduce.compact.outlines import Rows
from minewire.reduce.compact.tracer import Chart


class Toolbox:
    """Forms, charts and menus. Forms are fitted to the floor in hand, so a thread has its own."""

    def __init__(self, kit: Kit) -> None:
        self.kit, mouth = kit, cache(built(Mouth))
        self.forms = [
            built(Form)(
                number,
                cost=outline.cost,
                width=outline.width,
                mouths=[mouth(*opening) for opening in outline.mouths],
                sites=list(outline.sites),
                is_plain=outline.is_plain,
                is_window=outline.is_window,
                signal=outline.signal,
            )
            for number, outline in enumerate(kit.outlines)
        ]
        self.real, self.sketchy = self._chart(kit.real, kit.period), self._chart(kit.sketchy, 1)
        self._menus: dict[tuple[str, Rows], list[Use]] = {}

    def _chart(self, steps: Steps, period: int) -> Chart:
        @cache
        def lead(way: Way) -> Lead:
            return built(Lead)(built(Use)([self.forms[way.form]], way.turn, way.flips))

        leads = [[list(map(lead, ways)) for ways in heading] for heading in steps.ways]
        pace = self.kit.outlines[steps.ways[0][0][0].form].cost
        return built(Chart)(leads, steps.costs, RADIUS, period, pace)

    def menu(self, kind: str, rows: Rows) -> list[Use]:
        """The uses for a job."""
        if (kind, rows) not in self._menus:
            groups = defaultdict(list)
            for number, turn, flips in self.kit.ways(kind, rows):
                sides = tuple([mouth.side for mouth in self.kit.outlines[number].mouths])
                groups[turn, flips, sides].append(self.forms[number])
            self._menus[kind, rows] = [built(Use)(forms, *key[:2]) for key, forms in groups.items()]
        return self._menus[kind, rows]
