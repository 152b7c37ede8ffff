"""Rudolph's Rebellion (docs/rudolph.md)."""

from stressdiff.kit.definition import Definition

from .case import describe, write
from .moves import MOVES
from .profiles import PROFILES, ROTATION
from .story import STORY
from .validator import read

PROBLEM = Definition(
    title="Rudolph's Rebellion (Codetree rudolph-rebellion)",
    aliases=("rudol(ph|f)", "루돌프"),
    profiles=PROFILES,
    rotation=ROTATION,
    read=read,
    write=write,
    describe=describe,
    moves=MOVES,
    story=STORY,
)
