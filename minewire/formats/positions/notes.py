"""The lines that are no rows: settings, comments, and prose above or below the grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from minewire.core.errors import InputError
from minewire.core.rules.variants import GLOBAL_RULES, VARIANTS
from minewire.formats.positions.alphabet import NUMBER_WORDS
from minewire.formats.positions.grid import Line, Stated
from minewire.formats.positions.labels import is_run
from minewire.formats.positions.symbols import CLUES, clue_tokens, customary

#: The names under which files state each setting.
_NAMES = {
    "mines left": "(?:mine|bomb)s[ _]?(?:left|remaining)|remaining[ _]?(?:mine|bomb)s",
    "mines": "(?:total|n|num|number of)?[ _]?(?:mine|bomb)s?(?:[ _]?(?:count|total))?|total",
    "rows": "rows|height",
    "columns": "columns|cols|width",
}
_NAME, _GAP = "|".join(_NAMES.values()), r'[\s,;|"*]*'
_SETTING = re.compile(
    rf"(?i)(?:(?P<name>{_NAME}){_GAP}[:=]?{_GAP}(?P<value>[0-9]{{1,11}})"
    rf"|(?P<count>[0-9]{{1,11}}){_GAP}(?P<noun>{_NAME})"
    rf"|(?P<size>[0-9]{{1,9}} ?x ?[0-9]{{1,9}})(?=,? (?:with )?\w)(?:,? with)?)\b\.?{_GAP}"
)
_TILING = re.compile(
    rf"(?i)(tiling|rule|safe)s? *[:=,;\t]{_GAP}(\{{.*\}}|[\w+-]+(?:, *[a-z]+)*){_GAP}"
)
#: Other lines with these words are comments, such as `rules: standard`.
_KNOWN_VALUE = re.compile(rf"(?i)sep|safe _$|rule (\{{|{'|'.join([*VARIANTS, *GLOBAL_RULES])})")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_WORD = re.compile(r"""[(*_"']*([^\W\d_]+)(?:['-][^\W\d_]+)*[)*_"':.!?]*""")
_SPREADSHEET_ERROR = re.compile(r'(?:^|[,;\t|]) *"?(#[¡¿]?[A-Z][A-Z/0_]+[!?]|#N/?[ADV]\b)')
_CODE = re.compile(r"=\s*[\w.!]*[\[({]|[\[({]\s*[\[({]|^\s*\\|dtype=")
_REMARK = re.compile(r"\s(?://|#\s*(?:[aAI] )?[^\W\d_]{2})")
_MOST_PROSE, _LONGEST_SETTING = 100, 1 << 18

#: What a skipped line must hold, for the reader to suspect a setting in it.
_HINTS = {
    "mines": (
        r"(?<![a-z])(mine[sn]|minas|bombs|(1|one) mine|mine.?(count|total))\b|💣|\dx\d+x\d",
        rf"\d|\b({NUMBER_WORDS}|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty)\b",
    ),
    "rule": (r"\b(liar|modulo|negation|partition|deviation|quad|triplet)\b",),
    "tiling": (r"\b(hex|hexagon(s|al)?|triang(les|ular))\b",),
}


@dataclass
class Notes:
    """What a file says beside its rows."""

    settings: dict[str, Line] = field(default_factory=dict)
    #: The comments and the prose, which play no part.
    skipped: list[Line] = field(default_factory=list)
    #: The numbers of the lines that are a spreadsheet's rows, but hold a title or a setting.
    records: set[int] = field(default_factory=set)
    assumed: list[str] = field(default_factory=list)

    def state(self, name: str, value: Line) -> None:
        """Take note of a setting, under any of its names."""
        key = next((k for k, names in _NAMES.items() if re.fullmatch(f"(?i){names}", name)), name)
        if self.settings.setdefault(key, value).text != value.text:
            raise InputError(f"{key} is stated twice, differently", line=value.number)

    def number(self, key: str) -> int | None:
        """The value of a setting that is a number, if it is stated."""
        return int(self.settings[key].text) if key in self.settings else None

    def check(self, **actual: int | None) -> None:
        """Refuse the settings that differ from what the grid or the link shows."""
        for key, value in actual.items():
            if value is not None and self.number(key) not in (None, value):
                cause = f"this line says {self.number(key)} {key}, but there are {value}"
                raise InputError(cause, line=self.settings[key].number)

    def refuse_hint(self, key: str) -> None:
        """Ask about a skipped line that may give the "mines", the "tiling" or a "rule"."""
        for line, text in self.skipped:
            if all(re.search(hint, text, re.IGNORECASE) for hint in _HINTS[key]):
                cause = f"this line may state the {key}; give --{key}, write it as '{key}: ...'"
                raise InputError(f"{cause}, or delete the line", line=line)

    def is_setting(self, line: Line) -> bool:
        """Take note of a line such as `tiling: hex`, `Mines,4,,` or `# 9x9, 10 mines`, if it is."""
        if len(line.text) > _LONGEST_SETTING or not _LETTERS.search(
            text := line.text.lstrip(' \t#/%,;|"*')
        ):
            return False
        found, position = [], 0
        while match := _SETTING.match(text, position):
            name = match["name"] or match["noun"] or "size"
            found.append((name, match["value"] or match["count"] or match["size"]))
            position = match.end()
        if match := _TILING.fullmatch(text) or re.fullmatch(r'(?i)sep=([^ ])"?[,;\t]*', text):
            found = [(match[1].lower(), match[2]) if match.re is _TILING else ("sep", match[1])]
            if found[0][0] != "tiling" and not _KNOWN_VALUE.match(" ".join(found[0])):
                return False
        elif re.fullmatch(rf"(?i)(?:{_NAME}) *[:=] *[a-z.-]+[0-9]*", line.text):
            raise InputError("the value of this setting is not a whole number", line=line.number)
        elif position < len(text):
            return False
        for name, value in found:
            self.state(name, Line(line.number, value))
            self.records |= {line.number} if name != "sep" and re.search("[,;\t]", text) else set()
        return bool(found)

    def without_comments(self, lines: Sequence[Line], stated: Stated) -> list[Line]:
        """Skip the lines that are comments, and the remarks at the end of rows."""
        rest, mark = [], stated.alphabet.spell(stated.comment or "")
        for line in lines:
            number, text = line
            if mark and text.lstrip().startswith(mark):
                start = 0
            elif "#" in text and (error := _SPREADSHEET_ERROR.search(text)):
                raise InputError(
                    f"{error[1]!r} is a spreadsheet's error, not one cell", line=number
                )
            else:
                start = _comment_start(text, stated) if text else 0
            self.skipped += [Line(number, text[start:])] if text[start:] else []
            rest += [line] if start == len(text) else [Line(number, text[:start])] * (start > 0)
        return self._without_wordless_comments(rest, stated)

    def _without_wordless_comments(self, lines: list[Line], stated: Stated) -> list[Line]:
        """A line such as `# 12` or `####` is a row, unless it is unlike the rows."""
        wordless = re.compile(r"\s*(?:#+ |//|#+$)[\d\s/=-]*")
        marked = [line for line in lines if wordless.fullmatch(line.text)]
        rows = [text for _, text in lines if text.strip() and not re.match(r"\s*(#|//)", text)]
        symbols = set().union(*rows, stated.roles) if marked else set()
        comments = set()
        for line in marked if rows else ():
            mark, is_like_a_row = line.text.strip()[0], shape(line.text) == shape(rows[-1])
            marks_comments = any(text.lstrip().startswith(mark) for _, text in self.skipped)
            # If the other rows have only clues, this line holds the covered cells.
            may_be_comment = mark not in symbols and not symbols <= set("0123456789 \t|,;")
            if not is_like_a_row and (may_be_comment or line.text.strip() in ("#", "//")):
                comments.add(line)
                self.assumed += [] if marks_comments else [f"line {line.number} is a comment"]
            elif may_be_comment and marks_comments and not line.text.strip(f"{mark} "):
                cause = f"this line may be a comment or a row; give --comment '{mark}'"
                raise InputError(f"{cause}, or the meaning of '{mark}'", line=line.number)
        return [line for line in lines if line not in comments]

    def without_prose(self, lines: Sequence[Line], stated: Stated) -> list[Line]:
        """Skip a title, or the sentences of a message, above and below the rows."""
        filled = [line for line in lines if line.text.strip(" \t,;")]
        prose = set()
        for from_one_end in (filled[:_MOST_PROSE], filled[::-1][:_MOST_PROSE]):
            for line in from_one_end:
                if not _is_prose(line.text, filled[len(filled) // 2].text, stated):
                    break
                prose.add(line)
        self.skip_prose(sorted(prose))
        return [line for line in lines if line not in prose] if prose else list(lines)

    def skip_prose(self, lines: list[Line]) -> None:
        self.skipped += lines
        self.assumed += [f"line {line.number} is text, and plays no part" for line in lines]
        self.records |= {number for number, text in lines if re.search("[,;\t]", text)}


def _comment_start(text: str, stated: Stated) -> int:
    """Where the comment in a line starts, or else its end. A comment has a word, or `// `."""
    mark = re.match(r"\s*(?:#|//|%|;(?!\S*;))", text)
    remark = _REMARK.search(text) if "#" in text or "//" in text else None
    if remark and not (mark and _has_word(text[: remark.start()], stated)):
        mark = remark
    comment = text[mark.start() :].strip() if mark else ""
    is_row = re.match(r"[#%] *[,;\t]|#(?: \S){3} ", comment)
    is_comment = not is_row and (re.match("// [^/]*$", comment) or _has_word(comment, stated))
    return mark.start() if mark and is_comment else len(text)


def _has_word(comment: str, stated: Stated) -> bool:
    is_set_off = re.match(r"\s*\W+ [^\W\d_]{2}", comment)
    words = (word for word in set(_LETTERS.findall(comment)) if not stated.is_cell(word))
    return any(is_set_off or _is_word(word, stated) for word in words)


def _is_prose(text: str, row: str, stated: Stated) -> bool:
    """Whether a line has a word, and is no labels, no code, and no row with a word among cells."""
    fields = _fields(text) if _LETTERS.search(text) and not _CODE.search(text) else []
    words = (match[1] for match in map(_WORD.fullmatch, set(fields)) if match)
    if not any(_is_word(word, stated) for word in words) or is_run("".join(fields)):
        return False
    # In a record as long as the rows, one cell is enough to make it a row.
    if text != row and any(text.count(mark) == row.count(mark) > 0 for mark in ",;\t|"):
        fields = [field for field in re.split("[,;\t|]", text) if field.strip()]
        return not any(map(stated.is_cell, fields)) and len(set(fields)) == len(fields)
    cells = [field for field in fields if len(fields) == len(_fields(row)) or len(field) == 1]
    return 2 * sum(map(stated.is_cell, cells)) <= len(fields)


def _is_word(letters: str, stated: Stated) -> bool:
    """Whether a run of letters is neither a cell nor a packed row, with its one unknown symbol."""
    unknown = [s for s in set(letters) if s not in stated.roles and not customary(s)]
    is_clues = stated.tiling is not None and set(unknown) <= {
        *CLUES,
        *clue_tokens(stated.game.largest_clue),
    }
    return len(unknown) > 1 and not is_clues and not stated.is_cell(letters)


def _fields(text: str) -> list[str]:
    return re.findall(r"[^\s,;|]+", text)


def shape(text: str) -> int:
    """What rows that are written alike share: the number of their cells, as a first look shows."""
    if separators := len(re.findall("[,;|\t]", text.strip(" "))):
        return separators + 1
    words = text.split()
    return -len(words[0]) if len(words) == 1 else len(words)
