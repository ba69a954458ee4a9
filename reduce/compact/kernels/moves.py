"""Kernel: the compactor's annealing moves.

A move rips up a stretch of wire, or one node or two neighbouring nodes with the ends of their
wires, and lays them again. It starts with a *budget*: the cost of all that it lifted, plus the
increase that the temperature allows. All that it lays is paid from that, and the move is undone as
soon as the budget is spent.

Several annealers can work at once, each in a *band* of rows. None reads what another changes, so
the result does not depend on their timing.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported, without_lock
from minewire.reduce.annealing import HUGE, RandomStream
from minewire.reduce.compact.kernels.floorplan import Floorplan, Instance, Node, Port
from minewire.reduce.compact.kernels.masters import PLACEHOLDER
from minewire.reduce.compact.kernels.nodes import LooseEnd, NodePlacer
from minewire.reduce.compact.kernels.wires import WireRouter

#: The work that every move counts for, so that even moves which search nothing use up the budget.
_WORK_PER_MOVE = 5
#: Two nodes can move together if their ports are at most so many sites and pieces of wire apart.
_NEAR = 8
#: The second of two nodes tries this many anchors, since the first has already narrowed its room.
_SECOND_ANCHORS = 3
#: A move rips up a random stretch of each wire, shorter than this. One in ten is 4 times as long.
_STRETCH = 16


class FloorAnnealer:
    """Improves the instances on a floorplan by simulated annealing."""

    floorplan: Floorplan
    router: WireRouter
    placer: NodePlacer
    random: RandomStream
    nodes: list[Node]
    temperature: float
    #: The instances that had a violation at the last count or since, less those found to be legal.
    violations: list[Instance]
    #: The present move: the loose ends of its first and second instance, and the last node laid.
    first_ends: list[LooseEnd]
    second_ends: list[LooseEnd]
    last_laid: Instance
    #: The sites that the present move adds to each stretch that it rips up, and the bound on that.
    extra_stretch: int
    extra_stretch_limit: int

    @exported
    def __init__(self, router: WireRouter, nodes: list[Node], random: RandomStream) -> None:
        self.floorplan, self.router, self.nodes, self.random = (
            router.floorplan,
            router,
            nodes,
            random,
        )
        self.placer, self.violations = NodePlacer(router, random), []
        self.first_ends = [LooseEnd() for _ in range(4)]
        self.second_ends = [LooseEnd() for _ in range(4)]

    @exported
    def set_costs(self, overlap: int, mismatch: int, search_limit: int, stretch: int) -> None:
        """Set what violations cost besides their history, and how far a move may search and rip."""
        self.floorplan.overlap_cost, self.floorplan.mismatch_cost = overlap, mismatch
        self.router.search_limit, self.extra_stretch_limit = search_limit, stretch

    @exported
    def violation_rows(self) -> list[int]:
        """The row of each listed violation."""
        return [instance.row for instance in self.violations]

    @exported
    def take_band(self, whole: FloorAnnealer, top: int, bottom: int) -> int:
        """Take over the nodes and violations between two rows. Returns how many of the latter."""
        floorplan = self.floorplan
        floorplan.take_band(whole.floorplan, top, bottom)
        self.router.search_limit = whole.router.search_limit
        self.extra_stretch_limit = whole.extra_stretch_limit
        self.nodes.clear()
        for node in whole.nodes:
            if floorplan.may_move(node.instance):
                self.nodes.append(node)
        for index in range(len(whole.violations) - 1, -1, -1):
            instance = whole.violations[index]
            if instance.is_laid and floorplan.may_move(instance):
                self.violations.append(instance)
                whole.violations[index] = whole.violations[-1]
                whole.violations.pop()
        return len(self.violations)

    @exported
    def hand_back(self, whole: FloorAnnealer) -> None:
        """Return a band to the annealer that it was taken from."""
        self.floorplan.hand_back(whole.floorplan)
        while self.violations:
            whole.violations.append(self.violations.pop())

    @exported
    def count_violations(self, rise: int, kept: int) -> int:
        """List and count the instances with a violation, whose history rises by `rise`.

        Sites without an overlap keep `kept` / 256 of their history. Bends that have become real
        stop being nodes.
        """
        self.violations.clear()
        if kept < 256:
            self.floorplan.fade_history(kept)
        for instance in self.floorplan.instances:
            if not instance.is_laid:
                continue
            if instance.node is not None and instance.node.is_bend and instance.is_real_wire():
                instance.node = None
            if self.floorplan.has_violation(instance, rise):
                self.violations.append(instance)
        return len(self.violations)

    @exported
    def recount_violations(self, rise: int) -> int:
        """A quicker count that looks only at listed instances. It may miss one of two that meet."""
        kept = 0
        for instance in self.violations:
            instance.is_counted = False
        for instance in self.violations:
            is_new = instance.is_laid and not instance.is_counted
            if is_new and self.floorplan.has_violation(instance, rise):
                self.violations[kept], instance.is_counted = instance, True
                kept += 1
        while len(self.violations) > kept:
            self.violations.pop()
        return kept

    @without_lock
    def improve(self, work: int, focus: int, temperature: float) -> None:
        """Spend `work` on moves, of which `focus` percent are made at violations.

        With a focus of 100, stop as soon as no violation is listed.
        """
        random, router = self.random, self.router
        router.work, self.temperature = 0, temperature
        while router.work < work and (self.violations or (focus < 100 and self.nodes)):
            router.work += _WORK_PER_MOVE
            if self.violations and (random.below(100) < focus or not self.nodes):
                self._move_at_violation(random.below(len(self.violations)))
            else:
                # Two times in three this moves a node, and otherwise mostly a wire near it.
                instance = self.nodes[random.below(len(self.nodes))].instance
                self._move(self._random_walk(instance, 0 if random.below(3) else random.below(6)))

    def _move_at_violation(self, index: int) -> None:
        """Make a move at or near a listed instance, or take it off the list if it is legal."""
        instance = self.violations[index]
        if instance.is_laid and self.floorplan.has_violation(instance, 0):
            self._move(self._random_walk(instance, self.random.below(3) * self.random.below(3)))
            return
        self.violations[index] = self.violations[-1]
        self.violations.pop()

    def _random_walk(self, instance: Instance, steps: int) -> Instance:
        """The instance so many steps along a random wire, or the node that comes first."""
        port = instance.ports[self.random.below(instance.port_count)]
        for _ in range(steps):
            if not self.floorplan.may_move(port.mate.instance):
                break
            instance = port.mate.instance
            if instance.node is not None:
                break
            port = instance.other_port(port.mate)
        return instance

    def _move(self, instance: Instance) -> None:
        """Rip up an instance and the wire around it, lay them again, and keep that or undo it."""
        floorplan, random = self.floorplan, self.random
        budget = floorplan.lift(instance) + random.allowed_increase(self.temperature)
        # One move in four is a larger one, and all but one in 16 try to take a neighbour along.
        self.extra_stretch = 0 if random.below(4) else random.below(self.extra_stretch_limit)
        self.placer.move_range = 1 + self.extra_stretch // 3
        partner = self._choose_partner(instance) if random.below(16) else None
        if partner is not None:
            budget += floorplan.lift(partner)
        for index in range(instance.port_count):
            budget += self._rip_up(instance.ports[index], self.first_ends[index], partner)
        if instance.node is None:
            direction = random.below(2)
            start, goal = self.first_ends[direction], self.first_ends[1 - direction]
            needs_window = start.needs_window or goal.needs_window or instance.holds_window
            budget -= self.router.connect(start.port, goal.port, needs_window, budget)
        elif partner is None:
            budget = self._replace_node(instance, self.first_ends, budget, 1)
        else:
            budget = self._replace_pair(instance, partner, budget)
        if budget < 0:
            floorplan.undo()
        else:
            self._accept()

    def _accept(self) -> None:
        """Keep the present move, and list the violations that it has made."""
        for added in self.floorplan.added:
            if added.node is not None:
                added.node.instance = added
            if self.floorplan.has_violation(added, 0):
                self.violations.append(added)
            for index in range(added.port_count):
                port = added.ports[index]
                is_mismatch = port.connector == PLACEHOLDER and port.mate.connector != PLACEHOLDER
                if is_mismatch and self.floorplan.may_move(port.mate.instance):
                    self.violations.append(port.mate.instance)
        self.floorplan.commit()

    def _choose_partner(self, instance: Instance) -> Instance | None:
        """The nearby node along a random wire of a node, if there is one.

        There is none if all wires lead to it, since then nothing would anchor the first node.
        """
        if instance.node is None:
            return None
        partner = self._nearby_node(instance.ports[self.random.below(instance.port_count)])
        shared_wires = 0
        for index in range(instance.port_count):
            shared_wires += int(self._nearby_node(instance.ports[index]) is partner)
        return partner if shared_wires < instance.port_count else None

    def _nearby_node(self, port: Port) -> Instance | None:
        """The node at the other end of a port's wire, if the wire is short."""
        far = port.mate
        for _ in range(_NEAR):
            distance = abs(far.row - port.row) + abs(far.column - port.column)
            if distance > _NEAR or not self.floorplan.may_move(far.instance):
                break
            if far.instance.node is not None:
                return far.instance
            far = far.instance.other_port(far).mate
        return None

    def _rip_up(self, port: Port, end: LooseEnd, partner: Instance | None) -> int:
        """Lift a random stretch of a port's wire, note its loose `end`, and return what it cost.

        The stretch goes on through any placeholders. A wire to the `partner` is lifted whole.
        """
        floorplan, length = self.floorplan, self.random.below(_STRETCH)
        length = self.extra_stretch + (length if self.random.below(10) else 4 * length)
        if partner is not None and self._nearby_node(port) is partner:
            length = HUGE
        cost, end.needs_window = floorplan.contact_price(port, port.mate), False
        piece = port.mate.instance
        while piece.node is None and piece.is_laid and floorplan.may_move(piece):
            if length <= 0 and port.mate.connector != PLACEHOLDER:
                break
            port, length = piece.other_port(port.mate), length - len(piece.master.spine.offsets)
            cost += floorplan.lift(piece) + floorplan.contact_price(port, port.mate)
            end.needs_window = end.needs_window or piece.holds_window
            piece = port.mate.instance
            self.router.work += 1
        end.port, end.is_pending = port.mate, not piece.is_laid
        return cost

    def _replace_pair(self, first: Instance, second: Instance, budget: int) -> int:
        """Replace two lifted neighbours, of which only the first has had its wires ripped up.

        Returns what is left of the budget, which is negative if the move has failed.
        """
        fixed_ends = 0
        for index in range(first.port_count):
            fixed_ends += int(not self.first_ends[index].is_pending)
        if not fixed_ends:
            return -1
        for index in range(second.port_count):
            end, port = self.second_ends[index], second.ports[index]
            if self._port_leading_to(first, port) < 0:
                budget += self._rip_up(port, end, None)
                if end.is_pending:
                    return -1
        # The second node will cost about what it did, so the first may not spend that.
        budget = self._replace_node(first, self.first_ends, budget - second.master.cost, 1)
        if budget < 0:
            return -1
        for index in range(second.port_count):
            end, facing = self.second_ends[index], self._port_leading_to(first, second.ports[index])
            if facing >= 0:
                end.port, end.is_pending = self.last_laid.ports[facing], False
                end.needs_window = self.first_ends[facing].needs_window
        budget += second.master.cost
        return self._replace_node(second, self.second_ends, budget, _SECOND_ANCHORS)

    def _port_leading_to(self, first: Instance, port: Port) -> int:
        """The index of the first node's port whose loose end is `port`, or -1 if there is none."""
        for index in range(first.port_count):
            if self.first_ends[index].port is port:
                return index
        return -1

    def _replace_node(self, old: Instance, ends: list[LooseEnd], budget: int, anchors: int) -> int:
        """Give a lifted node another master or site, and connect the ends that are not pending.

        Returns what is left of the budget, which is negative if the move has failed.
        """
        floorplan, best = self.floorplan, self.placer
        best.search(old, ends, budget, anchors)
        if best.group is None:
            return -1
        budget -= best.master.cost + floorplan.overlap_price(best.master, best.row, best.column)
        new = floorplan.add(
            best.master, best.row, best.column, best.group.first_port, best.group.flips
        )
        new.node, self.last_laid = old.node, new
        # Set aside the least that each wire can cost, so that the first leaves enough for the rest.
        for index in range(new.port_count):
            port, end = new.ports[index], ends[index]
            port.history = old.ports[index].history
            if not end.is_pending:
                end.estimate = best.estimate(end, port.row, port.column, port.side, port.connector)
                budget -= end.estimate
        first = self.random.below(new.port_count)
        for turn in range(new.port_count):
            index = (first + turn) % new.port_count
            end = ends[index]
            if not end.is_pending and budget >= 0:
                budget += end.estimate
                budget -= self.router.connect(new.ports[index], end.port, end.needs_window, budget)
        return budget
