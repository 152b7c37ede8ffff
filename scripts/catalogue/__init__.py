"""Wrong solutions, as small edits to correct ones, for the demo, the tests and the benchmark."""

from catalogue import cube_mistakes, rudolph_mistakes

MISTAKES = {each.name: each for each in (*rudolph_mistakes.MISTAKES, *cube_mistakes.MISTAKES)}
