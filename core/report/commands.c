#include "core/report/commands.h"

#include "core/compare/names.h"

#include <stdlib.h>
#include <string.h>

/* One command has a line for each frame. */
enum { MAX_ACCEPTED_FRAMES = 1000 };

static const char *part_of(const cJSON *details, const char *key)
{
    return rc_json_text(rc_json_get(details, RC_COMMANDS), key);
}

void rc_commands_merge(cJSON *details, const cJSON *other)
{
    cJSON *commands = rc_json_get(details, RC_COMMANDS);
    const char *refusal =
        rc_json_get(other, RC_COMMANDS) ? part_of(other, "refusal") : "a shard's report has no commands";
    if (refusal && cJSON_IsObject(commands) && !rc_json_get(commands, "refusal"))
        cJSON_AddStringToObject(commands, "refusal", refusal);
}

/* -1 unless a simulation makes the frame. */
static int number_of(const cJSON *frame)
{
    return rc_json_word(frame, "status", rc_frame_status_words) == RC_FRAME_MISSING
               ? -1
               : rc_picture_frame(rc_json_text(frame, "name"));
}

/* Nothing is copied unless the simulation passes, so a design that has broken since is not approved. */
static void print_capture(FILE *text, const char *capture, const cJSON *first, const cJSON *end)
{
    int count = 0;
    for (const cJSON *frame = first; frame != end; frame = frame->next) {
        if (!rc_frame_fails(frame) || number_of(frame) < 0)
            continue;
        if (count++ == 0)
            fprintf(text, "new=$(mktemp -d) &&\n%s --frames %d", capture, number_of(frame));
        else
            fprintf(text, ",%d", number_of(frame));
    }
    if (count)
        fputs(" -o " RC_NEW_FRAMES " &&\n", text);
}

/* False if a failing frame has none. The frames of an animation all have the same. */
static bool print_steps(FILE *text, const cJSON *first, const cJSON *end)
{
    const char *last = NULL;
    for (const cJSON *frame = first; frame != end; frame = frame->next) {
        const char *steps = rc_json_text(frame, RC_ACCEPT_STEPS);
        if (!rc_frame_fails(frame))
            continue;
        if (!steps)
            return false;
        if (!last || strcmp(steps, last) != 0)
            fprintf(text, "%s%s", last ? " &&\n" : "", steps);
        last = steps;
    }
    return last;
}

static rc_status add_accept(const rc_test_record *test, const cJSON *first, const cJSON *end, cJSON *out,
                            rc_error *err)
{
    char *command = NULL;
    size_t size;
    FILE *text = open_memstream(&command, &size);
    if (!text)
        return rc_out_of_memory(err);
    if (part_of(test->details, "capture"))
        print_capture(text, part_of(test->details, "capture"), first, end);
    const bool complete = print_steps(text, first, end);
    const bool done = fclose(text) == 0 && (!complete || cJSON_AddStringToObject(out, "accept", command));
    free(command);
    return done ? RC_OK : rc_out_of_memory(err);
}

/* An update rewrites the goldens of all the runs of a case, which are neighbours. */
static const char *refusal_of_case(const rc_report_record *report, const rc_test_record *test)
{
    const rc_test_record *at = test, *end = report->tests.items + report->tests.count;
    const char *refusal = part_of(test->details, "refusal");
    while (at > report->tests.items && strcmp(at[-1].name, test->name) == 0)
        at--;
    for (; !refusal && at < end && strcmp(at->name, test->name) == 0; at++)
        refusal = part_of(at->details, "refusal");
    return refusal;
}

rc_status rc_commands_of_test(const rc_report_record *report, const rc_test_record *test, cJSON *out,
                              rc_error *err)
{
    const char *reproduce = part_of(test->details, "reproduce"), *update = part_of(test->details, "update"),
               *refusal = refusal_of_case(report, test);
    if (!reproduce)
        return RC_OK;
    cJSON_AddStringToObject(out, "reproduce", reproduce);
    if (test->status == RC_OK)
        return RC_OK;
    if (!refusal && !update && rc_test_record_failures(test) > MAX_ACCEPTED_FRAMES)
        refusal = "too many frames fail for one command";
    if (!refusal && !update)
        return add_accept(test, rc_test_record_frames(test)->child, NULL, out, err);
    cJSON_AddStringToObject(out, refusal ? "refusal" : "accept", refusal ? refusal : update);
    return RC_OK;
}

rc_status rc_commands_of_frame(const rc_test_record *test, const cJSON *frame, cJSON *out, rc_error *err)
{
    const char *any_frames = part_of(test->details, "any_frames");
    /* A frame that comes early may show that only after the one before it. */
    const bool stands_alone = !rc_json_get(rc_json_get(frame, "cause"), "offset");
    if (any_frames && number_of(frame) >= 0 && stands_alone) {
        char *command;
        if (asprintf(&command, "%s --frames %d", any_frames, number_of(frame)) < 0)
            return rc_out_of_memory(err);
        cJSON_AddStringToObject(out, "reproduce", command);
        free(command);
    }
    return part_of(test->details, "refusal") ? RC_OK : add_accept(test, frame, frame->next, out, err);
}
