#include "core/report/merge.h"

#include "core/base/numbers.h"
#include "core/compare/folder.h"
#include "core/report/part.h"

#include <stdlib.h>
#include <string.h>

/* A frame, or with no frame a whole case, and where it came from. */
typedef struct piece {
    const rc_part *part;
    rc_entry *entry;
    cJSON *frame;
} piece;

typedef RC_LIST(piece) piece_list;

static int compare_cases(const piece *a, const piece *b)
{
    const int order = strcmp(a->entry->name, b->entry->name);
    return order ? order : strcmp(a->entry->run, b->entry->run);
}

static int compare_frames(const piece *a, const piece *b)
{
    return a->frame && b->frame
               ? rc_picture_order(rc_json_text(a->frame, "name"), rc_json_text(b->frame, "name"))
               : !!a->frame - !!b->frame;
}

/* By case; within it the parts, and then the frames. */
static int by_place(const void *first, const void *second)
{
    const piece *a = first, *b = second;
    const int cases = compare_cases(a, b), frames = cases ? cases : compare_frames(a, b);
    return frames ? frames : (int)(a->part - b->part);
}

/* Pictures leave memory as soon as their file is read. */
static rc_status shelve_pictures(rc_album *album, const rc_entry *entry, rc_error *err)
{
    for (cJSON *frame = rc_entry_frames(entry)->child; frame; frame = frame->next) {
        const cJSON *pictures = rc_json_get(frame, "pictures");
        if (!pictures)
            continue;
        char *text = cJSON_PrintUnformatted(pictures);
        if (!text)
            return rc_out_of_memory(err);
        const rc_status status = rc_album_insert(album, rc_json_text(frame, "name"), text, err);
        free(text);
        cJSON_DeleteItemFromObjectCaseSensitive(frame, "pictures");
        RC_TRY(status);
    }
    return RC_OK;
}

static rc_album *album_of_case(const rc_part *parts, const rc_part *end, const rc_entry *entry)
{
    for (const rc_part *part = parts; part < end; part++)
        for (size_t i = 0; i < part->digest.entries.count; i++) {
            const rc_entry *other = &part->digest.entries.items[i];
            if (strcmp(other->name, entry->name) == 0 && strcmp(other->run, entry->run) == 0)
                return other->album;
        }
    return NULL;
}

static rc_status read_parts(rc_arena *arena, char *const *paths, int count, rc_part *parts, rc_error *err)
{
    rc_shelf *shelf;
    RC_TRY(rc_shelf_create(arena, &shelf, err));
    for (rc_part *part = parts; part < parts + count; part++) {
        RC_TRY(rc_part_read(arena, paths[part - parts], part, err));
        for (size_t i = 0; i < part->digest.entries.count; i++) {
            rc_entry *entry = &part->digest.entries.items[i];
            entry->album = album_of_case(parts, part, entry);
            if (!entry->album)
                RC_TRY(rc_album_create(shelf, &entry->album, err));
            RC_TRY(shelve_pictures(entry->album, entry, err));
        }
    }
    return rc_parts_check(parts, count, err);
}

static rc_status list_pieces(rc_arena *arena, const rc_part *part, piece_list *pieces, rc_error *err)
{
    for (size_t i = 0; i < part->digest.entries.count; i++) {
        rc_entry *entry = &part->digest.entries.items[i];
        RC_PUSH(arena, *pieces, ((piece){part, entry, NULL}), err);
        for (cJSON *frame = rc_entry_frames(entry)->child; frame; frame = frame->next)
            RC_PUSH(arena, *pieces, ((piece){part, entry, frame}), err);
    }
    return RC_OK;
}

static void widen(cJSON *axis, const cJSON *other, const char *key, int direction)
{
    const double value = rc_json_number(other, key);
    cJSON *own = rc_json_get(axis, key);
    if (!cJSON_IsNumber(rc_json_get(other, key)))
        return;
    if (!own)
        cJSON_AddNumberToObject(axis, key, value);
    else if ((value - own->valuedouble) * direction > 0)
        cJSON_SetNumberHelper(own, value);
}

static void merge_timing(cJSON *timing, const cJSON *other)
{
    static const char *const AXES[] = {"horizontal", "vertical"};
    for (size_t i = 0; i < RC_COUNT(AXES); i++) {
        widen(rc_json_get(timing, AXES[i]), rc_json_get(other, AXES[i]), "color_first", -1);
        widen(rc_json_get(timing, AXES[i]), rc_json_get(other, AXES[i]), "color_last", 1);
    }
    static const char *const FINDINGS[] = {"warnings", "differences"};
    for (size_t i = 0; i < RC_COUNT(FINDINGS); i++)
        if (!cJSON_GetArraySize(rc_json_get(timing, FINDINGS[i])) && rc_json_get(timing, FINDINGS[i]) &&
            rc_json_get(other, FINDINGS[i]))
            cJSON_ReplaceItemInObjectCaseSensitive(timing, FINDINGS[i],
                                                   cJSON_Duplicate(rc_json_get(other, FINDINGS[i]), true));
}

static void take_notes(cJSON *details, const rc_entry *from, const char *prefix)
{
    for (const cJSON *note = from->details->child; note; note = note->next)
        if (strncmp(note->string, prefix, strlen(prefix)) == 0 && strcmp(note->string, "frames") != 0 &&
            !rc_json_get(details, note->string))
            cJSON_AddItemToObject(details, note->string, cJSON_Duplicate(note, true));
}

/* As in a whole run, timing is measured up to the last frame, and unknown registers at the first unknown. */
static void merge_notes(const piece *first, const piece *end, cJSON *details)
{
    for (const piece *at = end; at-- > first;)
        if (at->frame && strcmp(rc_json_text(at->frame, "status"), "missing") != 0)
            take_notes(details, at->entry, "timing");
    for (const piece *at = first; at < end; at++)
        if (rc_json_number(at->frame, "unknown") > 0)
            take_notes(details, at->entry, "unknown_");
    for (const piece *at = first; at < end && !at->frame; at++) {
        take_notes(details, at->entry, "");
        merge_timing(rc_json_get(details, "timing"), rc_json_get(at->entry->details, "timing"));
    }
}

/* Every shard sees a golden that no frame is made for, so that may come more than once. */
static rc_status check_repeat(const piece *earlier, const piece *again, rc_error *err)
{
    if (again->part->digest.plan.shards && strcmp(rc_json_text(again->frame, "status"), "missing") == 0 &&
        cJSON_Compare(earlier->frame, again->frame, true))
        return RC_OK;
    const bool cases = rc_plan_has_cases(&again->part->digest.plan);
    return rc_bad_input(err, "%s: %s%s%s is in %s too; give parts of one run that do not overlap",
                        again->part->path, cases ? again->entry->name : "", cases ? ": " : "",
                        rc_json_text(again->frame, "name"), earlier->part->path);
}

static rc_status merge_case(rc_arena *arena, const piece *first, const piece *end, rc_digest *out,
                            rc_error *err)
{
    rc_entry merged = {first->entry->name, first->entry->run, .album = first->entry->album};
    const piece *at = first;
    for (; at < end && !at->frame; at++) {
        const rc_entry *entry = at->entry;
        if (entry->status > merged.status || (entry->status == merged.status && !merged.message))
            merged.message = entry->message;
        merged.status = RC_MAX(merged.status, entry->status);
        merged.seconds += entry->seconds;
    }
    RC_TRY(rc_json_create(arena, &merged.details, err));
    merge_notes(first, end, merged.details);
    cJSON *frames = cJSON_AddArrayToObject(merged.details, "frames");
    if (!frames)
        return rc_out_of_memory(err);
    for (; at < end; at++)
        if (at[-1].part != at->part && compare_frames(at - 1, at) == 0)
            RC_TRY(check_repeat(at - 1, at, err));
        else
            cJSON_AddItemToArray(frames, cJSON_DetachItemViaPointer(rc_entry_frames(at->entry), at->frame));
    RC_PUSH(arena, out->entries, merged, err);
    return RC_OK;
}

rc_status rc_reports_merge(rc_arena *arena, char *const *paths, int count, rc_digest *out, rc_error *err)
{
    rc_part *parts;
    RC_NEW(arena, parts, count, err);
    RC_TRY(read_parts(arena, paths, count, parts, err));
    *out = (rc_digest){.plan = parts->digest.plan};
    out->plan.shard = out->plan.shards = 0;

    piece_list pieces = {0};
    for (int i = 0; i < count; i++) {
        /* A whole run's report does not say whether diff or sim wrote it. */
        if (!rc_plan_has_cases(&out->plan))
            parts[i].digest.entries.items->run = out->plan.command;
        RC_TRY(list_pieces(arena, &parts[i], &pieces, err));
    }
    if (!pieces.count)
        return rc_bad_input(err, "%s: no report has a case, so nothing was compared", paths[0]);
    qsort(pieces.items, pieces.count, sizeof(piece), by_place);
    for (size_t first = 0, end = 0; first < pieces.count; first = end) {
        while (end < pieces.count && compare_cases(&pieces.items[first], &pieces.items[end]) == 0)
            end++;
        RC_TRY(merge_case(arena, pieces.items + first, pieces.items + end, out, err));
    }
    return RC_OK;
}
