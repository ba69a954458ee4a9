"""The networks for solvability, best move and best play, which are built from peeks.

A *peek* is a gadget with two signals. A player who has found out its *guard* can uncover a cell
that shows its *secret*. A *coin* is a fresh input, about which nothing else is known.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count

from minewire.core.problems import CHOOSE, Order
from minewire.reduce.games.builder import NetworkBuilder
from minewire.reduce.logic.network import FALSE, TRUE, Network
from minewire.reduce.stamp import refuse_past_limit

#: A key needs a peek and an XOR, and so at least this many cells. The number of keys is quadratic,
#: so a board that is sure to be too large is refused before they are made.
_CELLS_PER_KEY = 50


def for_best_move(network: Network, target: Mapping[str, int]) -> Network:
    """The network in which "the requirement is met" is the guard of every input."""
    builder = NetworkBuilder(network)
    return _showing_inputs(builder, builder.requirement_met(target))


def for_solvability(network: Network, target: Mapping[str, int]) -> Network:
    """The network in which the guard of every input is the requirement AND a coin.

    That guard is never always true. So it is known only if the requirement cannot be met.
    """
    builder = NetworkBuilder(network)
    met, coin = builder.requirement_met(target), builder.unused("coin")
    return _showing_inputs(
        builder, builder.both(met, builder.add_input(coin), f"requirement & {coin}")
    )


def for_best_play(network: Network, target: Mapping[str, int], order: Order) -> Network:
    """The network in which each choice guards the draws that follow it.

    The last choice also guards the requirement AND a coin. So that the choices must be made in
    their order, every secret is XORed with a fresh key for each earlier choice, and that choice
    guards the key.
    """
    refuse_past_limit(_count_keys(order) * _CELLS_PER_KEY)
    builder = NetworkBuilder(network)
    met, coin, keys = builder.requirement_met(target), builder.unused("coin"), builder.unused("key")
    last_secret = builder.both(met, builder.add_input(coin), f"requirement & {coin}")
    # The draws before the first choice have a guard whose value is known.
    guards, peeks, numbers = [FALSE], [], count()

    def reveal(secret: int) -> None:
        name = f"locked {builder.names[secret >> 1]}"
        for earlier in guards[1:-1]:
            key = builder.add_input(f"{keys}[{next(numbers)}]")
            peeks.append((earlier, key))
            secret = builder.xor(secret, key, name)
        peeks.append((guards[-1], secret))

    for action, names in order:
        for name in names:
            if action == CHOOSE:
                guards.append(2 * builder.inputs[name])
            else:
                reveal(2 * builder.inputs[name])
    reveal(last_secret)
    return _with_peeks(builder, peeks)


def _count_keys(order: Order) -> int:
    """How many keys `for_best_play` would add."""
    choices = keys = 0
    for action, names in order:
        if action == CHOOSE:
            choices += len(names)
        else:
            keys += len(names) * max(0, choices - 1)
    return keys + max(0, choices - 1)


def _showing_inputs(builder: NetworkBuilder, guard: int) -> Network:
    return _with_peeks(builder, ((guard, 2 * signal) for signal in builder.inputs.values()))


def _with_peeks(builder: NetworkBuilder, peeks: Iterable[tuple[int, int]]) -> Network:
    """The network with these peeks, but for those whose secret is constant or is the guard.

    Such a peek would tell the player nothing.
    """
    useful = [(g & ~1, s & ~1) for g, s in peeks if s > TRUE and s >> 1 != g >> 1]
    return replace(builder.network(), peeks=tuple(useful))
