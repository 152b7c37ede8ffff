#include "job.h"

#include "compare.h"
#include "cores.h"
#include "dialogue.h"

#include <stdlib.h>

enum {
    /* A job starts no case after this long, or once its reports are this large, so that the driver
     * can stop in time and its memory stays small. */
    LAST_START_US = 100000,
    LARGEST_REPORTS_BYTES = 8 << 20,
    MOST_SOLUTIONS = 64, /* one for each bit of a case's mask */
};

/* Numbered as in run/protocol.py. */
enum role { GENERATOR, TIDIER, VALIDATOR, REFERENCE, SOLUTION, CHECKER, INTERACTOR, ROLES };
enum case_flag { HAS_ANSWER = 1, HAS_OUTPUT = 2, ALWAYS_REPORTED = 4 };

/* One program's part in the job. */
struct step {
    struct server *server;
    struct limits limits;
    long accepted_status;
    struct text objection; /* on stderr or the side channel, it overrules that status */
};

struct job {
    bool stops_at_failure, compares;
    struct comparison comparison;
    struct step tidier, validator, reference, checker, interactor;
    struct step *generators, *solutions;
    size_t solution_count;
    const struct server *lost;
    const struct run *lost_run;
};

struct test_case {
    uint64_t index, generator, solution_mask, flags;
    struct text argument, input, answer, output;
};

static const struct text NO_TEXT = {"", 0};

/* They keep their memory from job to job. */
static struct run runs[ROLES];
static struct buffer measures, events, reports;

static struct step take_step(struct text *message) {
    struct step step;
    step.server = find_server(take_number(message));
    step.limits.time_us = (long)take_number(message);
    step.limits.memory_kb = (long)take_number(message);
    step.limits.output_bytes = take_number(message);
    step.accepted_status = (long)take_number(message);
    step.objection = take_text(message);
    return step;
}

static struct step *take_steps(struct text *message, size_t *count) {
    *count = take_number(message);
    struct step *steps = allocate(*count, sizeof *steps);
    for (size_t at = 0; at < *count; at++)
        steps[at] = take_step(message);
    return steps;
}

static struct job take_job(struct text *message) {
    struct job job = {0};
    size_t generator_count = 0;
    job.stops_at_failure = take_number(message);
    job.compares = take_number(message);
    job.comparison.exact = take_number(message);
    job.comparison.ignore_case = take_number(message);
    job.comparison.abs_tolerance = strtold(take_text(message).data, NULL);
    job.comparison.rel_tolerance = strtold(take_text(message).data, NULL);
    job.tidier = take_step(message);
    job.validator = take_step(message);
    job.reference = take_step(message);
    job.checker = take_step(message);
    job.interactor = take_step(message);
    job.generators = take_steps(message, &generator_count);
    job.solutions = take_steps(message, &job.solution_count);
    return job;
}

static struct test_case take_case(struct text *message, uint64_t index) {
    struct test_case each = {.index = index};
    each.generator = take_number(message);
    each.solution_mask = take_number(message);
    each.flags = take_number(message);
    each.argument = take_text(message);
    each.input = take_text(message);
    each.answer = take_text(message);
    each.output = take_text(message);
    return each;
}

static bool is_accepted(const struct step *step, const struct run *run) {
    return run->ending == EXITED && run->code == step->accepted_status &&
           !contains(text_of(&run->errors), step->objection) &&
           !contains(text_of(&run->side), step->objection);
}

static bool run_step(struct job *job, const struct step *step, enum role role, struct text argument,
                     const struct text *files) {
    if (run_on_server(step->server, argument, files, &step->limits, &runs[role]))
        return is_accepted(step, &runs[role]);
    job->lost = step->server;
    job->lost_run = &runs[role];
    return false;
}

static bool report(const struct test_case *each, enum role role, uint64_t which, bool accepted,
                   uint64_t wrong_token) {
    const struct run *run = &runs[role];
    const uint64_t numbers[] = {
        each->index,      role,      which,           accepted,    wrong_token,
        run->ending,      run->code, run->elapsed_us, run->cpu_us, run->peak_kb,
        run->stderr_bytes};
    append(&reports, (struct text){(const char *)numbers, sizeof numbers});
    put_text(&reports, text_of(&run->output));
    put_text(&reports, text_of(&run->errors));
    put_text(&reports, text_of(&run->side));
    put_text(&reports, text_of(&run->transcript));
    return accepted;
}

static bool run_helper(struct job *job, const struct step *step, enum role role,
                       const struct test_case *each) {
    bool accepted = run_step(job, step, role, each->argument, &each->input);
    if (role == GENERATOR)
        accepted = accepted && !is_blank(text_of(&runs[role].output));
    return report(each, role, each->generator, accepted, NO_TOKEN);
}

/* The interactor's failure or rejection comes first, then the solution's own ending. */
static bool converses(const struct job *job, const struct step *step, enum role role,
                      const struct test_case *each, size_t which) {
    const struct step *judge = &job->interactor;
    const struct text files[] = {NO_TEXT, each->input, each->answer};
    struct run *run = &runs[role];
    bool has_verdict = run_dialogue(
        (struct speaker){step->server, &step->limits, files, each->argument, run},
        (struct speaker){judge->server, &judge->limits, files, NO_TEXT, &runs[INTERACTOR]},
        judge->accepted_status);
    if (has_verdict && !is_accepted(judge, &runs[INTERACTOR])) {
        run->ending = EXITED;
        run->code = 0;
    }
    return report(each, role, which, is_accepted(step, run), NO_TOKEN) &&
           report(each, INTERACTOR, which, is_accepted(judge, &runs[INTERACTOR]), NO_TOKEN);
}

/* Fills in the input and the answer, where the driver did not give them. */
static bool prepare(struct job *job, struct test_case *each) {
    if (each->generator) {
        if (!run_helper(job, &job->generators[each->generator - 1], GENERATOR, each))
            return false;
        each->input = text_of(&runs[GENERATOR].output);
        each->argument.size = 0;
        if (job->tidier.server) {
            if (!run_helper(job, &job->tidier, TIDIER, each))
                return false;
            each->input = text_of(&runs[TIDIER].output);
        }
    }
    if (each->flags & HAS_ANSWER)
        return true;
    if (job->validator.server && !run_helper(job, &job->validator, VALIDATOR, each))
        return false;
    if (!job->reference.server)
        return true;
    struct buffer *answer = &runs[REFERENCE].output;
    if (job->interactor.server) {
        if (!converses(job, &job->reference, REFERENCE, each, 0))
            return false;
        answer->size = 0;
        append(answer, text_of(&runs[INTERACTOR].output));
    } else if (!run_helper(job, &job->reference, REFERENCE, each)) {
        return false;
    }
    each->answer = text_of(answer);
    each->flags |= HAS_ANSWER;
    return true;
}

static bool solves(struct job *job, const struct test_case *each, size_t which) {
    struct run *run = &runs[SOLUTION];
    struct step step = job->solutions[which];
    step.limits.output_bytes += 2 * each->answer.size;
    struct text output = each->output;
    bool accepted = true;
    uint64_t wrong_token = NO_TOKEN;
    if (each->flags & HAS_OUTPUT) {
        clear_run(run);
        append(&run->output, output);
    } else if (job->interactor.server) {
        if (!converses(job, &step, SOLUTION, each, which))
            return false;
        output = text_of(&runs[INTERACTOR].output);
    } else {
        accepted = run_step(job, &step, SOLUTION, each->argument, &each->input);
        output = text_of(&run->output);
    }
    if (accepted && job->compares && each->flags & HAS_ANSWER)
        accepted = outputs_match(&job->comparison, each->answer, output, &wrong_token);
    if (!job->interactor.server || each->flags & HAS_OUTPUT)
        report(each, SOLUTION, which, accepted, wrong_token);
    if (!accepted || !job->checker.server)
        return accepted;
    const struct text files[] = {output, each->input, each->answer};
    accepted = run_step(job, &job->checker, CHECKER, NO_TEXT, files);
    return report(each, CHECKER, which, accepted, NO_TOKEN);
}

static bool passes(struct job *job, struct test_case *each) {
    runs[REFERENCE].elapsed_us = 0;
    runs[REFERENCE].side.size = 0;
    bool prepared = prepare(job, each);
    bool passed = prepared;
    put_number(&measures, each->input.size);
    put_number(&measures, runs[REFERENCE].elapsed_us);
    for (size_t which = 0; which < job->solution_count && which < MOST_SOLUTIONS; which++) {
        bool takes_part = prepared && !job->lost && each->solution_mask >> which & 1;
        if (takes_part && !solves(job, each, which))
            passed = false;
        put_number(&measures, takes_part ? runs[SOLUTION].cpu_us : 0);
        put_number(&measures, takes_part ? runs[SOLUTION].peak_kb : 0);
    }
    if (passed)
        append(&events, text_of(&runs[REFERENCE].side));
    return passed;
}

void do_job(struct text message, struct buffer *reply) {
    struct job job = take_job(&message);
    long started_us = now_us();
    uint64_t done = 0;
    measures.size = events.size = reports.size = 0;
    pin_to_this_core();
    while (message.size > 0) {
        struct test_case each = take_case(&message, done);
        size_t reported = reports.size;
        bool passed = passes(&job, &each);
        if (job.lost || (passed && !(each.flags & ALWAYS_REPORTED)))
            reports.size = reported;
        if (job.lost)
            break;
        done++;
        if ((!passed && job.stops_at_failure) || now_us() - started_us > LAST_START_US ||
            reports.size > LARGEST_REPORTS_BYTES)
            break;
    }
    unpin();

    put_number(reply, done);
    put_number(reply, job.lost ? job.lost->id : 0);
    put_text(reply, job.lost ? text_of(&job.lost_run->errors) : NO_TEXT);
    put_text(reply, text_of(&measures));
    put_text(reply, text_of(&events));
    put_text(reply, text_of(&reports));
    free(job.generators);
    free(job.solutions);
}
