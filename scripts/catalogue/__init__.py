"""Wrong solutions, as small edits to correct ones, for the demo, the tests and the benchmark."""

from catalogue import (
    cube_mistakes,
    knights_mistakes,
    maze_mistakes,
    rudolph_mistakes,
    turret_mistakes,
)

_MODULES = rudolph_mistakes, cube_mistakes, knights_mistakes, turret_mistakes, maze_mistakes
MISTAKES = {each.name: each for module in _MODULES for each in module.MISTAKES}
