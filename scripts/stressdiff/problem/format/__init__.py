"""Format files (docs/format.md): one text gives a validator, a generator and shrinking edits.

parser     text to a `model.Format`, through notation, layout, limits and bounds
reader     an input to a case; check holds it to the limits; writer prints it again
builder    makes a valid case, from nothing or from an edited one; profiles say of what size
edits      smaller and similar cases, for the shrinker
"""
