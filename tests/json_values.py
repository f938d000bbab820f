"""Hypothesis strategies for JSON that is anything at all, or nearly right."""

from hypothesis import strategies as st

_ODD_TEXT = ["", " ", "\0", "\ud800", "\x1b[2J", "<b>", "home", "A1", "Z99", "x" * 300]
_ODD_NUMBERS = [-1, 0, 1, 2, 7, 8, 2**31, 2**63, -(2**63), 10**30, 1.0]
LEAVES = (
    st.sampled_from([None, True, False, *_ODD_NUMBERS, *_ODD_TEXT])
    | st.floats()
    | st.text(max_size=12)
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner),
    max_leaves=5,
)


def _paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _paths(value[key], (*path, key))


def _with(value, path, new):
    if not path:
        return new
    copy = value.copy()
    if new is ... and len(path) == 1:
        del copy[path[0]]
    else:
        copy[path[0]] = _with(value[path[0]], path[1:], new)
    return copy


def spoilt(value):
    """The value with one part of it replaced or left out."""
    paths = st.sampled_from(list(_paths(value))[1:])
    return st.builds(_with, st.just(value), paths, st.just(...) | LEAVES | VALUES)
