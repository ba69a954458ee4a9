"""The values in a JSON file, taken only where they are of just the right kind."""

from collections.abc import Iterable
from typing import Any

from ..notation import need

#: Notes for people.
DESCRIPTION_KEYS = (
    *("name", "title", "description", "comment", "comments", "note", "notes", "formula"),
    *("author", "authors", "date", "generator", "source", "url", "license", "licence"),
)


def check_keys(content: dict[str, Any], known: Iterable[str], where: str) -> None:
    unknown = min(content.keys() - set(known), default=None)
    need(unknown is None, "the key %r is unknown in %s, and may change the meaning", unknown, where)


def as_object(content: dict[str, Any], key: str) -> dict[str, Any]:
    """The object under a key, which is empty if the key is left out."""
    value = content.get(key, {})
    need(type(value) is dict, '"%s" must be an object', key)
    return dict(value)


def is_list_of(kind: type, value: Any) -> bool:
    """The test of the type is exact, since Python would otherwise take true for the number 1."""
    return type(value) is list and all(type(item) is kind for item in value)


def is_pair(value: Any) -> bool:
    return is_list_of(int, value) and len(value) == 2
