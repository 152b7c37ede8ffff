"""Rolling a cube (docs/cube.md)."""

from stressdiff.kit.definition import Definition

from .case import describe, write
from .moves import MOVES
from .profiles import PROFILES, ROTATION
from .story import STORY
from .validator import read

PROBLEM = Definition(
    title="Rolling a cube (Codetree cube-rounding, Baekjoon 14499)",
    # "주사위 굴리기 2" is another problem.
    aliases=(r"(?<!\d)14499(?!\d)", "cuberounding", r"(정육면체|주사위) ?굴리기(?! ?2)"),
    profiles=PROFILES,
    rotation=ROTATION,
    read=read,
    write=write,
    describe=describe,
    moves=MOVES,
    story=STORY,
)
