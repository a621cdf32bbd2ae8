#include "core/report/part.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/snapshot.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 128 << 20, MAX_VALUES = 1 << 23, MAX_NAMED_SHARDS = 10 };

static const char *const COMMANDS[] = {"diff", "sim", "test", NULL};

static const rc_field SHARD_FIELDS[] = {
    {"number", RC_INTEGER(1, INT32_MAX), RC_REQUIRED, ""},
    {"count", RC_INTEGER(1, INT32_MAX), RC_REQUIRED, ""},
    {"command", RC_WORD(COMMANDS), RC_REQUIRED, ""},
    {"name", RC_TEXT("a name"), RC_REQUIRED, ""},
    {"tolerance", RC_INTEGER(0, UINT8_MAX), "0", ""},
    {"max_pixels", RC_INTEGER(0, INT32_MAX), "0", ""},
    {"seconds", RC_NUMBER(0, 1e12), "0", ""},
    {0},
};

static rc_status not_a_report(const rc_json *file, const cJSON *item, const char *wanted, rc_error *err)
{
    return rc_bad_json(err, file, item, "expected %s; merge takes what --json of diff, sim or test wrote",
                       wanted);
}

static rc_status check_frames(const rc_json *file, const cJSON *frames, rc_error *err)
{
    for (const cJSON *frame = frames->child; frame; frame = frame->next) {
        const cJSON *pictures = rc_json_get(frame, "pictures");
        if (!rc_json_text(frame, "name") || rc_json_word(frame, "status", rc_frame_status_words) < 0)
            return not_a_report(file, frame, "a frame's \"name\" and \"status\"", err);
        if (pictures && !rc_snapshot_is_sound(pictures))
            return not_a_report(file, pictures, "PNG data", err);
    }
    return RC_OK;
}

/* Moves what an rc_entry has no field for to its details. */
static rc_status take_details(rc_arena *arena, cJSON *object, rc_entry *entry, rc_error *err)
{
    static const char *const OWN[] = {"version", "shard", "name",    "run",     "status",
                                      "error",   "exit",  "message", "seconds", NULL};
    RC_TRY(rc_json_create(arena, &entry->details, err));
    for (cJSON *item = object->child, *next; item; item = next) {
        next = item->next;
        if (rc_word_index(OWN, item->string) < 0)
            cJSON_AddItemToArray(entry->details, cJSON_DetachItemViaPointer(object, item));
    }
    return RC_OK;
}

static rc_status read_entry(rc_arena *arena, const rc_json *file, cJSON *object, rc_entry entry,
                            rc_digest *out, rc_error *err)
{
    const int status = rc_json_word(object, "status", rc_status_words);
    const cJSON *frames = rc_json_get(object, "frames");
    if (status < 0 || !cJSON_IsArray(frames))
        return not_a_report(file, object, "a \"status\" and a list of \"frames\"", err);
    if (!entry.name || !entry.run)
        return not_a_report(file, object, "a case's \"name\" and \"run\"", err);
    RC_TRY(check_frames(file, frames, err));
    entry.status = status <= RC_MISMATCH                            ? (rc_status)status
                   : rc_json_number(object, "exit") == RC_BAD_INPUT ? RC_BAD_INPUT
                                                                    : RC_ENVIRONMENT_ERROR;
    entry.message = rc_json_text(object, entry.status > RC_MISMATCH ? "error" : "message");
    entry.seconds = entry.seconds > 0 ? entry.seconds : 0;
    RC_TRY(take_details(arena, object, &entry, err));
    if (entry.status == RC_OK && rc_entry_failures(&entry))
        entry.status = RC_MISMATCH;
    RC_PUSH(arena, out->entries, entry, err);
    return RC_OK;
}

static rc_status read_plan(const rc_json *file, rc_report_plan *out, rc_error *err)
{
    cJSON *shard = rc_json_get(file->root, "shard");
    const char *guessed = rc_json_get(file->root, "cases")    ? "test"
                          : rc_json_get(file->root, "timing") ? "sim"
                                                              : "diff";
    *out = (rc_report_plan){guessed, .name = "merged"};
    if (!shard)
        return RC_OK;
    if (rc_json_check(&(rc_json){"shard", shard}, RC_RECORD("shard", SHARD_FIELDS), err) != RC_OK) {
        rc_json_locate(err, file, NULL);
        return RC_BAD_INPUT;
    }
    *out = (rc_report_plan){COMMANDS[rc_json_word(shard, "command", COMMANDS)],
                            rc_json_text(shard, "name"),
                            rc_json_int(shard, "number"),
                            rc_json_int(shard, "count"),
                            rc_json_int(shard, "tolerance"),
                            .max_pixels = rc_json_int(shard, "max_pixels")};
    return out->shard <= out->shards ? RC_OK : not_a_report(file, shard, "a number within the count", err);
}

rc_status rc_part_read(rc_arena *arena, const char *path, rc_part *out, rc_error *err)
{
    rc_arena scratch = {0};
    const char *text;
    rc_json file;
    rc_status status = rc_file_read_text(&scratch, path, MAX_FILE_SIZE, &text, err);
    if (status == RC_OK)
        status = rc_json_check_count(path, text, MAX_VALUES, err);
    if (status == RC_OK)
        status = rc_json_parse(arena, path, text, &file, err);
    rc_arena_free(&scratch);
    RC_TRY(status);

    *out = (rc_part){.path = path};
    rc_digest *digest = &out->digest;
    RC_TRY(read_plan(&file, &digest->plan, err));
    if (!rc_plan_has_cases(&digest->plan)) {
        const rc_entry entry = {digest->plan.name, digest->plan.command,
                                .seconds = rc_json_number(rc_json_get(file.root, "shard"), "seconds")};
        return read_entry(arena, &file, file.root, entry, digest, err);
    }
    const cJSON *cases = rc_json_get(file.root, "cases");
    if (!cJSON_IsArray(cases) || !rc_json_text(file.root, "status"))
        return not_a_report(&file, NULL, "a \"status\" and a list of \"cases\"", err);
    for (cJSON *item = cases->child; item; item = item->next) {
        const rc_entry entry = {rc_json_text(item, "name"), rc_json_text(item, "run"),
                                .seconds = rc_json_number(item, "seconds")};
        RC_TRY(read_entry(arena, &file, item, entry, digest, err));
    }
    return RC_OK;
}

static rc_text describe_run(const rc_report_plan *plan)
{
    rc_text line = {""};
    if (plan->shards)
        rc_text_append(&line, "one of %d shards of %s %.200s", plan->shards, plan->command, plan->name);
    else
        rc_text_append(&line, "a whole run of %s", rc_plan_has_cases(plan) ? "test" : "diff or sim");
    if (plan->tolerance || plan->max_pixels)
        rc_text_append(&line, " (--tolerance %d, --max-pixels %d)", plan->tolerance, plan->max_pixels);
    return line;
}

static int by_shard(const void *a, const void *b)
{
    const rc_part *first = a, *second = b;
    const int order = first->digest.plan.shard - second->digest.plan.shard;
    return order ? order : strverscmp(first->path, second->path);
}

static rc_status name_missing(const rc_part *parts, int count, rc_error *err)
{
    const int shards = parts->digest.plan.shards, missing = shards - count;
    rc_error_set(err, "rendercli: the report%s of shard%s", missing > 1 ? "s" : "", missing > 1 ? "s" : "");
    for (int number = 1, seen = 0, named = 0; named < RC_MIN(missing, MAX_NAMED_SHARDS); number++)
        if (seen < count && parts[seen].digest.plan.shard == number)
            seen++;
        else
            rc_error_append(err, "%s %d/%d", named++ ? "," : "", number, shards);
    if (missing > MAX_NAMED_SHARDS)
        rc_error_append(err, " and %d more", missing - MAX_NAMED_SHARDS);
    rc_error_append(err, " %s missing; give all %d, and run again any shard that wrote none",
                    missing > 1 ? "are" : "is", shards);
    return RC_BAD_INPUT;
}

rc_status rc_parts_check(rc_part *parts, int count, rc_error *err)
{
    qsort(parts, (size_t)count, sizeof *parts, by_shard);
    const rc_text run = describe_run(&parts->digest.plan);
    for (int i = 1; i < count; i++) {
        const rc_report_plan *plan = &parts[i].digest.plan;
        const rc_text other = describe_run(plan);
        if (strcmp(run.text, other.text) != 0)
            return rc_bad_input(err, "%s: is %s, but %s is %s; give the reports of one run", parts[i].path,
                                other.text, parts->path, run.text);
        if (plan->shards && plan->shard == parts[i - 1].digest.plan.shard)
            return rc_bad_input(err, "%s: is shard %d/%d, and so is %s; give each shard once", parts[i].path,
                                plan->shard, plan->shards, parts[i - 1].path);
    }
    return count < parts->digest.plan.shards ? name_missing(parts, count, err) : RC_OK;
}
