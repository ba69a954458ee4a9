"""What a section must not know of earlier ones, each with a forgery that would pass if it did."""

import pytest

from helpers.printed_referee import FINISH, SETTLE, SOURCE, Case, load, pins
from helpers.referee_cases import TOSS, A, played, zero_beside_a

#: Lines of the referee after which the new section is complete.
MODEL = "self.model = self.model_section()"
PLAY = "self.play = PlaySection(subject, counters)"
ASSUMING = "self.model.assumption = self.clues.assumption"
LOOK_AWAY = "self.target, self.in_view, self.lemmas = NO_CELL, set(), {}"
OPEN = "self.look_away()\n        for clue in clues:\n            forced"

#: A line of the referee, what would make it remember too much, and the forgery.
LEAKS = {
    "lemmas from the clues": (
        MODEL,
        f"{MODEL}; self.model.lemmas |= self.clues.lemmas",
        zero_beside_a("takes gates and lemmas", "lemma 3 : 2; ", "sum 1 1 2 : -1; "),
    ),
    "sums from the clues": (
        MODEL,
        f"{MODEL}; self.model.sums = self.clues.sums",
        Case(
            "the clue [0, 3] may fail",
            rows="?1?0",
            steps=f"{SETTLE}; lemma 2 : 5; sum 1 1 3 : -1; model; {FINISH}",
        ),
    ),
    "the pins": (
        MODEL,
        f"{MODEL}; {ASSUMING}",
        Case(
            "1 is no fact",
            "0?",
            pins(a=[0, 1]),
            A,
            f"clues; same 6 0 : 2; model; lemma 3 : 1; sum 1 -1 2 : -1; {FINISH}",
        ),
    ),
    "the clues": (
        MODEL,
        f"{MODEL}; {ASSUMING}",
        zero_beside_a("2 is no fact", "", "lemma 3 : 2; sum 1 1 2 : -1; "),
    ),
    "the model, for the player": (
        PLAY,
        f"{PLAY}; self.play.replacements = self.clues.replacements",
        played("guesses", "01*", "same 6 1 : 2", "open 1; look 3; decide"),
    ),
    "all clues, for the player": (
        PLAY,
        f"{PLAY}; [self.play.decide(c) for c, s in enumerate(subject.board.cells) if s in CLUES]",
        played("not uncovered", *TOSS, "open 6"),
    ),
    "the lemmas of the last look": (
        LOOK_AWAY,
        "self.target, self.in_view = NO_CELL, set()",
        played("-1 is no fact", "000", "", "look 2 1; lemma 5 : 1; look 2; decide : -1; open 2"),
    ),
    "a look before an easy step": (
        OPEN,
        OPEN.replace("self.look_away()", "pass"),
        played("looks at no cell", "000", "", "look 2 1; open 1; decide; open 2"),
    ),
}


@pytest.mark.parametrize(("old", "new", "case"), LEAKS.values(), ids=LEAKS)
def test_remembering_too_much_would_let_a_forgery_pass(tmp_path, old, new, case):
    assert case.is_refused_by(ruling := case.verdict(tmp_path)), ruling
    assert SOURCE.count(old) == 1
    assert (ruling := case.verdict(tmp_path, load(SOURCE.replace(old, new))))[0] == 0, ruling
