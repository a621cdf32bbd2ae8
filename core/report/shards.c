#include "core/report/shards.h"

#include "core/base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAMED_SHARDS = 10 };

static rc_text describe_run(const rc_report_settings *settings)
{
    rc_text line = {""};
    if (settings->shards)
        rc_text_append(&line, "one of %d shards of %s %.200s", settings->shards, settings->command,
                       settings->name);
    else
        rc_text_append(&line, "a whole run of %s", rc_report_is_of_suite(settings) ? "test" : "diff or sim");
    if (settings->tolerance || settings->max_pixels)
        rc_text_append(&line, " (tolerance %d, max_pixels %d)", settings->tolerance, settings->max_pixels);
    return line;
}

static int by_shard(const void *a, const void *b)
{
    const rc_saved_report *first = a, *second = b;
    const int order = first->record.settings.shard - second->record.settings.shard;
    return order ? order : strverscmp(first->path, second->path);
}

static rc_status name_missing(const rc_saved_report *reports, int count, rc_error *err)
{
    const int shards = reports->record.settings.shards, missing = shards - count;
    rc_error_set(err, "rendercli: the report%s of shard%s", missing > 1 ? "s" : "", missing > 1 ? "s" : "");
    for (int number = 1, seen = 0, named = 0; named < RC_MIN(missing, MAX_NAMED_SHARDS); number++)
        if (seen < count && reports[seen].record.settings.shard == number)
            seen++;
        else
            rc_error_append(err, "%s %d/%d", named++ ? "," : "", number, shards);
    if (missing > MAX_NAMED_SHARDS)
        rc_error_append(err, " and %d more", missing - MAX_NAMED_SHARDS);
    rc_error_append(err, " %s missing; give all %d, and run again any shard that wrote none",
                    missing > 1 ? "are" : "is", shards);
    return RC_BAD_INPUT;
}

static rc_status worst_failure(const rc_saved_report *reports, int count)
{
    rc_status worst = RC_OK;
    for (const rc_saved_report *saved = reports; saved < reports + count; saved++)
        for (size_t i = 0; i < saved->record.tests.count; i++)
            worst = RC_MAX(worst, saved->record.tests.items[i].evidence.failure);
    return worst;
}

/* Holds each report to the first that knows the key. */
static rc_status check_key(const rc_saved_report *reports, int count, const char *key, rc_text *unknown,
                           rc_error *err)
{
    const rc_saved_report *first = NULL;
    bool known_to_all = true;
    for (const rc_saved_report *saved = reports; saved < reports + count; saved++) {
        const cJSON *fingerprint = saved->record.settings.fingerprint;
        const char *value = rc_json_text(fingerprint, key);
        known_to_all = known_to_all && value;
        if (!value)
            continue;
        first = first ? first : saved;
        const char *wanted = rc_json_text(first->record.settings.fingerprint, key);
        if (strcmp(value, wanted) != 0)
            return rc_bad_input(err,
                                "%s: is of another run than %s, as they differ in \"%.80s\" (%.80s against "
                                "%.80s); give every shard the same files and flags",
                                saved->path, first->path, key, value, wanted);
    }
    if (!known_to_all)
        rc_text_append(unknown, "%s\"%.80s\"", unknown->text[0] ? ", " : "", key);
    return RC_OK;
}

static rc_status check_fingerprints(const rc_saved_report *reports, int count, const rc_warnings *warnings,
                                    rc_error *err)
{
    /* A shard that broke off has the fewest keys. */
    const cJSON *fullest = NULL, *item;
    for (int i = 0; i < count; i++)
        if (cJSON_GetArraySize(reports[i].record.settings.fingerprint) > cJSON_GetArraySize(fullest))
            fullest = reports[i].record.settings.fingerprint;
    rc_text unknown = {""};
    cJSON_ArrayForEach (item, fullest)
        RC_TRY(check_key(reports, count, item->string, &unknown, err));
    if (unknown.text[0] && count > 1 && worst_failure(reports, count) == RC_OK)
        rc_warn(warnings, "not every shard had all of %s, so the merge cannot tell that they had the same",
                unknown.text);
    return RC_OK;
}

/* No frame is in two shards, so if there are enough then each is in one. `diff` counts an animation as one
 * until it has read it, so there may be more. */
static rc_status check_coverage(const rc_saved_report *reports, int count, rc_error *err)
{
    int64_t frames = 0;
    for (int i = 0; i < count; i++)
        frames += reports[i].record.settings.frames_requested;
    for (int i = 0; i < count; i++)
        if (frames < reports[i].record.settings.frames_of_all_shards)
            return rc_bad_input(err,
                                "%s: is of a run of %" PRId64 " frames, but the shards have %" PRId64
                                "; give the reports of one run, as they were written",
                                reports[i].path, reports[i].record.settings.frames_of_all_shards, frames);
    return RC_OK;
}

rc_status rc_shards_check(rc_saved_report *reports, int count, const rc_warnings *warnings, rc_error *err)
{
    qsort(reports, (size_t)count, sizeof *reports, by_shard);
    const rc_text run = describe_run(&reports->record.settings);
    bool all_have_counts = reports->has_counts;
    for (int i = 1; i < count; i++) {
        const rc_report_settings *settings = &reports[i].record.settings;
        const rc_text other = describe_run(settings);
        if (strcmp(run.text, other.text) != 0)
            return rc_bad_input(err, "%s: is %s, but %s is %s; give the reports of one run", reports[i].path,
                                other.text, reports->path, run.text);
        if (settings->shards && settings->shard == reports[i - 1].record.settings.shard)
            return rc_bad_input(err, "%s: is shard %d/%d, and so is %s; give each shard once",
                                reports[i].path, settings->shard, settings->shards, reports[i - 1].path);
        all_have_counts = all_have_counts && reports[i].has_counts;
    }
    if (count < reports->record.settings.shards)
        return name_missing(reports, count, err);
    RC_TRY(check_fingerprints(reports, count, all_have_counts ? warnings : NULL, err));
    if (all_have_counts)
        return worst_failure(reports, count) <= RC_MISMATCH ? check_coverage(reports, count, err) : RC_OK;
    rc_warn(warnings,
            "a report is from a release that wrote no counts and no fingerprint, so the merge cannot "
            "tell that all are of one run, that no frame is lacking, or that pixels were compared");
    return RC_OK;
}
