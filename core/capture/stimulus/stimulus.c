#include "core/capture/stimulus/stimulus.h"

#include "core/base/numbers.h"
#include "core/capture/signal/expression.h"

const rc_type rc_values_type = {RC_KIND_MAP, .max = 4096, .item = RC_INTEGER(-0x1p53, 0x1p53)};
const rc_type rc_clocks_type = {RC_KIND_MAP, .max = RC_MAX_CLOCKS, .item = RC_NUMBER(0.001, 20000)};

static const rc_field RESET_FIELDS[] = {
    {"port", RC_TEXT("an input or an inner net"), NULL, "The reset input."},
    {"active", RC_INTEGER(0, 1), "1", "The level that resets."},
    {"cycles", RC_INTEGER(1, 1000000), "10", "For how many rising edges of `clock`."},
    {0},
};

static const rc_type RESET_TYPE = {RC_KIND_RECORD, .name = "reset", .fields = RESET_FIELDS};
const rc_type rc_resets_type = {RC_KIND_EITHER, .item = &RESET_TYPE, .other = RC_LIST_OF(&RESET_TYPE, 0, 64)};

static const rc_field CHANGE_FIELDS[] = {
    {"frame", RC_INTEGER(0, RC_MAX_FRAMES - 1), NULL,
     "The change comes just after the last pixel of the frame before this one."},
    {"cycle", RC_INTEGER(0, 0x1p53), NULL,
     "In place of `frame`: the values hold from this rising edge on. Reset starts with edge 0."},
    {"inputs", &rc_values_type, RC_REQUIRED, "Signal to value. Other inputs keep theirs."},
    {0},
};

const rc_type rc_changes_type = {RC_KIND_LIST, .max = RC_MAX_FRAMES,
                                 .item = RC_RECORD("change", CHANGE_FIELDS)};

static rc_status check_signal(const rc_json *file, const cJSON *item, const char *text, rc_error *err)
{
    RC_TRY_AT(file, item, err, rc_expression_check_syntax(text, err));
    return RC_OK;
}

static rc_status check_values(const rc_json *file, const rc_stimulus *stimulus, const cJSON *values,
                              rc_error *err)
{
    for (const cJSON *item = values->child; item; item = item->next) {
        if (rc_json_get(values, stimulus->clock->valuestring) == item ||
            rc_json_get(stimulus->clocks, item->string))
            return rc_bad_json(err, file, values, "\"%s\" is a clock, so it takes no value", item->string);
        RC_TRY(check_signal(file, item, item->string, err));
    }
    return RC_OK;
}

/* Those by frame and those by cycle are each in order. */
static rc_status check_changes(const rc_json *file, const rc_stimulus *stimulus, rc_error *err)
{
    static const char *const KEYS[] = {"frame", "cycle", NULL};
    double earlier[2] = {0, 0};
    for (const cJSON *change = stimulus->changes->child; change; change = change->next) {
        RC_TRY(rc_json_at_most_one(file, change, KEYS, err));
        const int kind = rc_json_get(change, "cycle") != NULL;
        if (!rc_json_get(change, KEYS[kind]))
            return rc_bad_json(err, file, change, "\"frame\" or \"cycle\" is missing");
        if (rc_json_number(change, KEYS[kind]) < earlier[kind])
            return rc_bad_json(err, file, change, "comes after a change at %s %.0f; put them in order",
                               KEYS[kind], earlier[kind]);
        earlier[kind] = rc_json_number(change, KEYS[kind]);
        RC_TRY(check_values(file, stimulus, rc_json_get(change, "inputs"), err));
    }
    return RC_OK;
}

static rc_status add_reset(rc_arena *arena, const rc_json *file, const cJSON *item, bool optional,
                           rc_stimulus *out, rc_error *err)
{
    const rc_reset reset = {rc_json_get(item, "port"), rc_json_int(item, "active"), optional,
                            rc_json_int(item, "cycles")};
    if (!reset.signal)
        return rc_bad_json(err, file, item, "\"port\" is missing");
    RC_TRY(check_signal(file, reset.signal, reset.signal->valuestring, err));
    RC_PUSH(arena, out->resets, reset, err);
    out->reset_cycles = RC_MAX(out->reset_cycles, reset.cycles);
    return RC_OK;
}

rc_status rc_stimulus_read(rc_arena *arena, const rc_json *file, bool reset_is_optional,
                           rc_input_files *files, const rc_warnings *warnings, rc_stimulus *out,
                           rc_error *err)
{
    const cJSON *root = file->root, *resets = rc_json_get(root, "reset"), *item;
    *out = (rc_stimulus){rc_json_get(root, "clock"), rc_json_get(root, "clocks"), rc_json_get(root, "inputs"),
                         rc_json_get(root, "changes"), .seed = (uint64_t)rc_json_number(root, "seed")};
    RC_TRY(check_signal(file, out->clock, out->clock->valuestring, err));
    cJSON_ArrayForEach (item, out->clocks)
        RC_TRY(check_signal(file, item, item->string, err));
    if (cJSON_IsObject(resets))
        RC_TRY(add_reset(arena, file, resets, reset_is_optional, out, err));
    for (item = cJSON_IsArray(resets) ? resets->child : NULL; item; item = item->next)
        RC_TRY(add_reset(arena, file, item, false, out, err));
    RC_TRY(check_values(file, out, out->inputs, err));
    RC_TRY(check_changes(file, out, err));
    cJSON_ArrayForEach (item, rc_json_get(root, "feeds")) {
        rc_feed feed;
        RC_TRY(rc_feed_read(arena, file, item, files, warnings, &feed, err));
        RC_PUSH(arena, out->feeds, feed, err);
    }
    return RC_OK;
}

int rc_stimulus_picture_count(const rc_stimulus *stimulus)
{
    int most = -1;
    for (size_t i = 0; i < stimulus->feeds.count; i++) {
        if (stimulus->feeds.items[i].repeat)
            return -1;
        most = RC_MAX(most, stimulus->feeds.items[i].pictures.count);
    }
    return most;
}
