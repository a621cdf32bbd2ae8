#include "core/report/snapshot_store.h"

#include "core/base/utf8.h"
#include "core/compare/folder.h"
#include "core/compare/pixels.h"
#include "core/json/json.h"
#include "core/report/frame_json.h"
#include "core/report/snapshot.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

/* More than there are causes, but a report that is read back may name any number. */
enum { MAX_KINDS = 64 };

typedef struct stored_snapshot {
    const char *name, *kind;
    off_t offset;
    size_t size;
    bool has_share;
} stored_snapshot;

/* In rc_picture_order(). */
typedef RC_LIST(stored_snapshot) stored_snapshots;

struct rc_snapshot_store {
    pthread_mutex_t lock; /* guards the lists too */
    rc_arena arena;
    FILE *file; /* NULL until a frame fails */
    off_t end;
};

struct rc_snapshot_list {
    rc_snapshot_store *store;
    stored_snapshots firsts;   /* the earliest frame of each kind */
    stored_snapshots earliest; /* of any kind, up to the limits */
    size_t bytes;              /* of `earliest` */
    const char *cutoff;        /* the earliest frame that did not fit there */
    size_t turns;              /* how many of `firsts`, and then of `earliest`, have had theirs */
    size_t shared_bytes;
};

static void release(void *resource)
{
    rc_snapshot_store *store = resource;
    if (store->file)
        fclose(store->file);
    rc_arena_free(&store->arena);
    pthread_mutex_destroy(&store->lock);
}

rc_status rc_snapshot_store_create(rc_arena *arena, rc_snapshot_store **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

rc_status rc_snapshot_list_create(rc_snapshot_store *store, rc_snapshot_list **out, rc_error *err)
{
    pthread_mutex_lock(&store->lock);
    *out = rc_arena_alloc(&store->arena, 1, sizeof **out);
    pthread_mutex_unlock(&store->lock);
    if (!*out)
        return rc_out_of_memory(err);
    (*out)->store = store;
    return RC_OK;
}

static bool has_room(const rc_snapshot_list *list, const char *name)
{
    return !list->cutoff || rc_picture_order(name, list->cutoff) < 0;
}

static rc_status file_failed(rc_error *err)
{
    return rc_environment_error(err, "cannot keep the report's pictures in a temporary file: %s",
                                strerror(errno));
}

static stored_snapshot *first_of_kind(const rc_snapshot_list *list, const char *kind)
{
    for (size_t i = 0; i < list->firsts.count; i++)
        if (strcmp(list->firsts.items[i].kind, kind) == 0)
            return &list->firsts.items[i];
    return NULL;
}

static bool leads_its_kind(const rc_snapshot_list *list, const char *name, const char *kind)
{
    const stored_snapshot *first = first_of_kind(list, kind);
    return first ? rc_picture_order(name, first->name) < 0 : list->firsts.count < MAX_KINDS;
}

/* Puts `added` in the place of `at`, or as far before it as the order needs. */
static void put_in_order(stored_snapshots *snapshots, stored_snapshot *at, stored_snapshot added)
{
    for (; at > snapshots->items && rc_picture_order(added.name, at[-1].name) < 0; at--)
        *at = at[-1];
    *at = added;
}

static rc_status add_first(rc_snapshot_list *list, stored_snapshot added, rc_error *err)
{
    if (!first_of_kind(list, added.kind))
        RC_PUSH(&list->store->arena, list->firsts, added, err);
    put_in_order(&list->firsts, first_of_kind(list, added.kind), added);
    return RC_OK;
}

static rc_status add_earliest(rc_snapshot_list *list, stored_snapshot added, rc_error *err)
{
    stored_snapshots *earliest = &list->earliest;
    RC_PUSH(&list->store->arena, *earliest, added, err);
    put_in_order(earliest, &earliest->items[earliest->count - 1], added);
    list->bytes += added.size;
    while (list->bytes > RC_PICTURE_BUDGET || earliest->count > RC_MAX_PICTURED_FRAMES) {
        const stored_snapshot *last = &earliest->items[--earliest->count];
        list->bytes -= last->size;
        list->cutoff = last->name;
    }
    return RC_OK;
}

static rc_status insert(rc_snapshot_list *list, const char *name, const char *kind, const char *snapshot,
                        rc_error *err)
{
    rc_snapshot_store *store = list->store;
    stored_snapshot added = {.offset = store->end, .size = strlen(snapshot)};
    const bool leads = leads_its_kind(list, name, kind), fits = has_room(list, name);
    if (added.size > RC_PICTURE_BUDGET || !(leads || fits))
        return RC_OK;
    if (!store->file)
        store->file = tmpfile();
    if (!store->file || fseeko(store->file, store->end, SEEK_SET) != 0 || fputs(snapshot, store->file) < 0)
        return file_failed(err);
    store->end += (off_t)added.size;

    RC_TRY(rc_arena_printf(&store->arena, &added.name, err, "%s", name));
    RC_TRY(rc_arena_printf(&store->arena, &added.kind, err, "%s", kind));
    if (leads)
        RC_TRY(add_first(list, added, err));
    return fits ? add_earliest(list, added, err) : RC_OK;
}

rc_status rc_snapshot_list_insert(rc_snapshot_list *list, const char *name, const char *kind,
                                  const char *snapshot, rc_error *err)
{
    pthread_mutex_lock(&list->store->lock);
    const rc_status status = insert(list, name, kind, snapshot, err);
    pthread_mutex_unlock(&list->store->lock);
    return status;
}

static rc_status keep(rc_arena *scratch, rc_snapshot_list *list, const rc_pair *pair, int tolerance,
                      rc_error *err)
{
    const rc_frame_result result = rc_pair_compare(pair, tolerance, 0);
    cJSON *frame;
    RC_TRY(rc_json_create(scratch, &frame, err));
    rc_frame_result_to_json(&result, frame);
    if (!rc_json_get(frame, "status"))
        return rc_out_of_memory(err);
    const char *kind = rc_frame_kind(frame), *snapshot;
    pthread_mutex_lock(&list->store->lock);
    const bool wanted = has_room(list, pair->name) || leads_its_kind(list, pair->name, kind);
    pthread_mutex_unlock(&list->store->lock);
    if (!wanted)
        return RC_OK;
    RC_TRY(rc_snapshot_take(scratch, pair, tolerance, &snapshot, err));
    return rc_snapshot_list_insert(list, pair->name, kind, snapshot, err);
}

rc_status rc_snapshot_list_keep(void *context, const rc_pair *pair, int tolerance, rc_error *err)
{
    rc_arena scratch = {0};
    const rc_status status = keep(&scratch, context, pair, tolerance, err);
    rc_arena_free(&scratch);
    return status;
}

/* NULL past the end. */
static stored_snapshot *snapshot_at(const rc_snapshot_list *list, size_t turn)
{
    if (turn < list->firsts.count)
        return &list->firsts.items[turn];
    turn -= list->firsts.count;
    return turn < list->earliest.count ? &list->earliest.items[turn] : NULL;
}

/* A first of its kind may be among the earliest too, and has only one turn. */
static void end_turn(rc_snapshot_list *list)
{
    for (const stored_snapshot *next; (next = snapshot_at(list, ++list->turns));) {
        const stored_snapshot *first = first_of_kind(list, next->kind);
        if (!first || first == next || first->offset != next->offset)
            return;
    }
}

/* The lowest is served next. */
static size_t claim(const rc_snapshot_list *list)
{
    const size_t round = !list->shared_bytes ? 0 : list->turns < list->firsts.count ? 1 : 2;
    return round * 2 * RC_PICTURE_BUDGET + list->shared_bytes + snapshot_at(list, list->turns)->size;
}

void rc_snapshot_lists_share(rc_snapshot_list *const *lists, size_t count)
{
    for (size_t left = RC_PICTURE_BUDGET;;) {
        rc_snapshot_list *next = NULL;
        for (size_t i = 0; i < count; i++)
            if (snapshot_at(lists[i], lists[i]->turns) && (!next || claim(lists[i]) < claim(next)))
                next = lists[i];
        if (!next)
            return;
        stored_snapshot *snapshot = snapshot_at(next, next->turns);
        snapshot->has_share = snapshot->size <= left;
        if (snapshot->has_share) {
            left -= snapshot->size;
            next->shared_bytes += snapshot->size;
        } else if (next->shared_bytes && next->turns >= next->firsts.count) {
            return;
        }
        end_turn(next);
    }
}

static rc_status attach(rc_arena *scratch, const rc_snapshot_store *store, const stored_snapshot *kept,
                        cJSON *frame, rc_error *err)
{
    char *text;
    RC_NEW(scratch, text, kept->size + 1, err);
    if (fseeko(store->file, kept->offset, SEEK_SET) != 0 || fread(text, kept->size, 1, store->file) != 1)
        return file_failed(err);
    return cJSON_AddRawToObject(frame, "pictures", text) ? RC_OK : rc_out_of_memory(err);
}

rc_status rc_snapshot_list_attach(rc_snapshot_list *list, cJSON *frames, rc_error *err)
{
    for (size_t i = 0; i < list->turns; i++) {
        const stored_snapshot *kept = snapshot_at(list, i);
        if (!kept->has_share)
            continue;
        rc_text name;
        rc_utf8_repair(kept->name, false, name.text, sizeof name.text);
        cJSON *frame = frames->child;
        /* Names that differ only in stray bytes are alike in JSON, and in the same order here. */
        while (frame && (strcmp(rc_json_text(frame, "name"), name.text) != 0 ||
                         !rc_json_get(frame, "cause") || rc_json_get(frame, "pictures")))
            frame = frame->next;
        rc_arena scratch = {0};
        const rc_status status = frame ? attach(&scratch, list->store, kept, frame, err) : RC_OK;
        rc_arena_free(&scratch);
        RC_TRY(status);
    }
    return RC_OK;
}
