"""The game that a board or a theorem states: its cells, its neighbours and its variants."""

import json
import re
from typing import Any

from ..notation import need
from ..rule import TOUCHING
from ..variants import GameRule, Offset
from .values import DESCRIPTION_KEYS, as_object, check_keys, is_list_of, is_pair

CLUE_KEYS = ("sees", "weights", "shows", "patterns")
OPTIONAL_PROMISES = ("balanced", "silent", "self-evident")


def parse_game(tiling: Any) -> GameRule:
    """A tiling is a shape's name, or an object with a shape and its own neighbours or rules."""
    stated = tiling if type(tiling) is dict else {"cells": tiling}
    check_keys(stated, ("cells", "neighbours", "rules", *DESCRIPTION_KEYS), "a rule")
    shape, rules = stated.get("cells", ""), stated.get("rules", [])
    need(type(shape) is str and shape in TOUCHING, "the cells are not square, hex or tri")
    is_touching = "neighbours" not in stated and (rules or type(tiling) is str)
    game = GameRule(
        shape, TOUCHING[shape] if is_touching else parse_sight(stated.get("neighbours"))
    )
    need(type(rules) is list, '"rules" must be a list')
    for rule in rules:
        game.variants.append(rule if type(rule) is str else json.dumps(rule))
        if type(rule) is str:
            game.add_named(rule)
        else:
            add_definition(game, rule)
    return game


def parse_offsets(offsets: Any) -> list[Offset]:
    need(type(offsets) is list and all(map(is_pair, offsets)), "a neighbour is two whole numbers")
    steps = [(down, right) for down, right in offsets]
    need(len(set(steps)) == len(steps), "a step is listed twice")
    return steps


def parse_sight(offsets: Any) -> list[Offset]:
    steps = parse_offsets(offsets)
    need(len(steps) <= 24 and (0, 0) not in steps, "a cell has up to 24 other cells around it")
    return steps


def add_definition(game: GameRule, rule: Any) -> None:
    need(type(rule) is dict, "a rule is a name or an object")
    check_keys(rule, (*CLUE_KEYS, "forbidden"), "a rule")
    if rule.keys() & set(CLUE_KEYS):
        game.change_clues()
        game.sees = parse_sight(rule["sees"]) if "sees" in rule else game.sees
        if "patterns" in rule:
            need(not rule.keys() & {"weights", "shows"}, '"patterns" has no weights or scores')
            add_patterns(game, as_object(rule, "patterns"))
        else:
            add_scores(game, rule)
    need(is_list_of(dict, rule.get("forbidden", [])), '"forbidden" must be a list of objects')
    for pattern in rule.get("forbidden", []):
        check_keys(pattern, ("mines", "safe", "overhang"), "a forbidden pattern")
        mines, safe = pattern.get("mines", []), pattern.get("safe", [])
        may_overhang = pattern.get("overhang", False)
        need(type(may_overhang) is bool, '"overhang" must be true or false')
        bits = {step: int(list(step) in mines) for step in parse_offsets(mines + safe)}
        game.forbidden.append((bits, may_overhang))


def add_scores(game: GameRule, rule: dict[str, Any]) -> None:
    weights = rule.get("weights", [1] * len(game.sees))
    if type(weights) is dict and weights.keys() == {"light", "dark"}:
        game.weights = [(weights["light"], weights["dark"])] * len(game.sees)
    else:
        need(type(weights) is list and len(weights) == len(game.sees), "a cell has no weight")
        game.weights = [(weight, weight) for weight in weights]
    are_small = all(type(w) is int and abs(w) < 100 for pair in game.weights for w in pair)
    need(are_small, "a weight is a whole number under 100")
    if "shows" in rule:
        table = {score: parse_numbers(shown) for score, shown in as_object(rule, "shows").items()}
        game.shows = lambda score: table.get(str(score), [])


def add_patterns(game: GameRule, stated: dict[str, Any]) -> None:
    """In a pattern, * is a mine, a dot is safe and ? is either. The first match counts."""
    size = len(game.sees)
    are_patterns = all(re.fullmatch(rf"[*.?]{{{size}}}", pattern) for pattern in stated)
    need(size <= 12 and are_patterns, "a pattern has a sign for each of up to 12 cells")
    table = {pattern: parse_numbers(shown) for pattern, shown in stated.items()}

    def shows(score: int) -> list[int]:
        for pattern, numbers in table.items():
            if all(sign in ("?", ".*"[score >> i & 1]) for i, sign in enumerate(pattern)):
                return numbers
        return []

    game.weigh_by_place()
    game.shows = shows


def parse_numbers(value: Any) -> list[int]:
    numbers = value if type(value) is list else [value]
    need(is_list_of(int, numbers) and min(numbers) >= 0, "a clue shows a whole number")
    return list(numbers)


def parse_claims(file: dict[str, Any], game: GameRule) -> tuple[list[str], list[int] | None]:
    """The promises that a file does not make, and the numbers to which it keeps, if it says so."""
    unclaimed, numbers = file.get("unclaimed", []), file.get("numbers")
    is_known = is_list_of(str, unclaimed) and set(unclaimed) <= set(OPTIONAL_PROMISES)
    need(is_known, "only balanced, silent and self-evident can be left unclaimed")
    is_clear = numbers is None or (is_list_of(int, numbers) and not game.has_clue_rule)
    need(is_clear, '"numbers" is a list of whole numbers, for clues that count')
    return unclaimed, numbers
