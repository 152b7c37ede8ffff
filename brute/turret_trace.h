/* What the traced builds of turret.c report. It watches the game and never changes it.
 * gen/turret/events.py explains the events and gen/turret/story.py reads the details. */
#ifdef TRACING

enum { SAMPLE_SIDE = 4, CONTEST_SIDE = 10, CONTEST_TURNS = 1000, CONTEST_POWER = 5000 };
enum { LONG_LASER_STEPS = 20 }; /* twice the longest on a board with no broken turret */

/* The rule that sets a turret apart from another, in the order in which the rules apply. */
typedef enum { BY_POWER, BY_LAST_ATTACK, BY_SUM, BY_COLUMN } Rule;

static const Turret *present_target;

static void on_start(void) {
    EVENT_IF(row_count > SAMPLE_SIDE || column_count > SAMPLE_SIDE, "big-board");
    EVENT_IF(row_count >= CONTEST_SIDE || column_count >= CONTEST_SIDE, "biggest-board");
    EVENT_IF(row_count != column_count, "not-square");
}

/* The last rule that is needed to set the chosen turret apart from all the others. */
static Rule deciding_rule(const Turret *chosen) {
    Rule last = BY_POWER;
    for (int i = 0; i < turret_count; i++) {
        const Turret *other = &turrets[i];
        if (other == chosen || other->power != chosen->power)
            continue;
        Rule rule = other->attacked_in != chosen->attacked_in                    ? BY_LAST_ATTACK
                    : other->row + other->column != chosen->row + chosen->column ? BY_SUM
                                                                                 : BY_COLUMN;
        last = rule > last ? rule : last;
        EVENT_IF(other->hit_in > other->attacked_in || chosen->hit_in > chosen->attacked_in,
                 "tie-after-hit");
    }
    return last;
}

/* Runs before the attacker gains his power. */
static void on_choice(const Turret *attacker, const Turret *target) {
    int raised = attacker->power + row_count + column_count;
    present_target = target;
    DETAIL("@step %d\n", turn);
    EVENT_IF(turn == 2, "second-turn");
    EVENT_IF(turn == 100, "long-game");
    EVENT_IF(turn == CONTEST_TURNS, "longest-game");

    Rule rule = deciding_rule(attacker);
    DETAIL("@attacker %d %d %d %d\n", attacker->row, attacker->column, rule, raised);
    EVENT_IF(rule == BY_LAST_ATTACK, "attacker-tie-recent");
    EVENT_IF(rule == BY_SUM, "attacker-tie-sum");
    EVENT_IF(rule == BY_COLUMN, "attacker-tie-column");

    rule = deciding_rule(target);
    DETAIL("@target %d %d %d\n", target->row, target->column, rule);
    EVENT_IF(rule == BY_LAST_ATTACK, "target-tie-oldest");
    EVENT_IF(rule == BY_SUM, "target-tie-sum");
    EVENT_IF(rule == BY_COLUMN, "target-tie-column");

    EVENT_IF(raised > target->power, "attacker-becomes-strongest");
    EVENT_IF(attacker->power > CONTEST_POWER, "weakest-above-5000");
    EVENT_IF(raised % 2 == 1, "odd-power");
}

static bool crosses_edge(const Turret *from, Step step) {
    const Turret *to = neighbour(from, step);
    return to->row != from->row + step.rows || to->column != from->column + step.columns;
}

static void on_laser_step(const Turret *from, const Step *step) {
    const Turret *to = neighbour(from, *step);
    bool tied = false;
    for (const Step *later = step + 1; later < LASER_STEPS + 4; later++)
        tied = tied || neighbour(from, *later)->steps_to_target == to->steps_to_target;
    DETAIL("@laser %d %d %d\n", step->rows, step->columns, tied);
    EVENT("laser");
    EVENT_IF(to != present_target, "laser-passes");
    EVENT_IF(from->steps_to_target >= LONG_LASER_STEPS, "laser-long");
    EVENT_IF(crosses_edge(from, *step), "laser-wraps");
    EVENT_IF(tied, "laser-tie");
}

static void on_shell(const Turret *attacker, const Turret *target) {
    bool spares_attacker = false;
    for (int rows = -1; rows <= 1; rows++)
        for (int columns = -1; columns <= 1; columns++) {
            Step step = {rows, columns};
            const Turret *beside = neighbour(target, step);
            if (beside == attacker)
                spares_attacker = true;
            else if (beside != target && !is_broken(beside)) {
                EVENT("shell-splashes");
                EVENT_IF(crosses_edge(target, step), "shell-wraps");
            }
        }
    DETAIL("@shell %d\n", spares_attacker);
    EVENT("shell");
    EVENT_IF(spares_attacker, "shell-beside-attacker");
}

static void on_hit(const Turret *turret, int damage) {
    DETAIL("@hit %d %d %d\n", turret->row, turret->column, damage);
    EVENT_IF(turret->power == 0, "breaks-at-zero");
    EVENT_IF(turret->power < 0, "breaks-below-zero");
}

static int repaired_count(void) {
    int count = 0;
    for (int i = 0; i < turret_count; i++)
        count +=
            !is_broken(&turrets[i]) && turrets[i].attacked_in < turn && turrets[i].hit_in < turn;
    return count;
}

static void on_turn_end(void) {
    EVENT_IF(repaired_count() > 0, "repair");
    EVENT_IF(turn < turns && unbroken_count() == 1, "one-left");
    DETAIL("@repaired %d\n@greatest %d\n@powers", repaired_count(), greatest_power());
    for (int i = 0; i < turret_count; i++)
        DETAIL(" %d", is_broken(&turrets[i]) ? 0 : turrets[i].power);
    DETAIL("\n");
}

#endif
