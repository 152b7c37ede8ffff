"""Puts hooks into the text of the user's own testlib.h.

Each hook is a statement at the start of a function. It calls that same function again, unrecorded,
and records the result as one draw (see native/draws/hooks.hpp). So the values are whatever that
version of testlib gives. A function that is not found here stays as it is: its draws are then
recorded by the functions that it calls, or not at all.
"""

from __future__ import annotations

import re

_WHOLE = r"(?P<type>(?:unsigned )?(?:long long|long|int))"
_OUTERMOST = "if (!stressdiff_depth) return"
_AT_STATE = "stressdiff_at_state(seed);"

# A function's heading, and the statement that is put first in its body.
_HOOKS = {
    rf"{_WHOLE} next\((?P=type) (?P<n>\w+)\)": (
        rf"{_AT_STATE} {_OUTERMOST} stressdiff::integer<\g<type>>"
        r"(0, \g<n> - 1, [&] { return next(\g<n>); });"
    ),
    rf"{_WHOLE} wnext\((?P=type) (?P<n>\w+), int (?P<weight>\w+)\)": (
        rf"{_OUTERMOST} stressdiff::integer<\g<type>>"
        r"(0, \g<n> - 1, [&] { return wnext(\g<n>, \g<weight>); });"
    ),
    rf"{_WHOLE} next\((?P=type) (?P<low>\w+), (?P=type) (?P<high>\w+)\)": (
        rf"{_OUTERMOST} stressdiff::integer"
        r"(\g<low>, \g<high>, [&] { return next(\g<low>, \g<high>); });"
    ),
    rf"{_WHOLE} wnext\((?P=type) (?P<low>\w+), (?P=type) (?P<high>\w+), int (?P<weight>\w+)\)": (
        rf"{_OUTERMOST} stressdiff::integer"
        r"(\g<low>, \g<high>, [&] { return wnext(\g<low>, \g<high>, \g<weight>); });"
    ),
    r"double next\(\)": (
        rf"{_AT_STATE} {_OUTERMOST} stressdiff::real(0.0, 1.0, [&] {{ return next(); }});"
    ),
    r"double next\(double (?P<low>\w+), double (?P<limit>\w+)\)": (
        rf"{_OUTERMOST} stressdiff::real"
        r"(\g<low>, \g<limit>, [&] { return next(\g<low>, \g<limit>); });"
    ),
    r"typename \w+::value_type w?any\([^()]*\)": "stressdiff::Picking stressdiff_scope;",
    r"std::vector<\w+> perm\(\w+ (?P<size>\w+), \w+ (?P<first>\w+)\)": (
        rf"{_OUTERMOST} stressdiff::permutation"
        r"(\g<first>, [&] { return perm(\g<size>, \g<first>); });"
    ),
    r"void shuffle\(\w+ (?P<first>\w+), \w+ (?P<last>\w+)\)": (
        rf"{_OUTERMOST} stressdiff::reorder"
        r"(\g<first>, \g<last>, [](size_t *from, size_t *to) { ::shuffle(from, to); });"
    ),
}


def hooked_testlib(text: str) -> str:
    for heading, statement in _HOOKS.items():
        text = re.sub(rf"(?m)^[ \t]*{heading}\s*\{{", rf"\g<0> {statement}", text)
    return text
