"""Why a solution fails: the step, the rule, and slips that have nothing to do with the rules."""
