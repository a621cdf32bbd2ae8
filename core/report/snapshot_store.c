#include "core/report/snapshot_store.h"

#include "core/base/utf8.h"
#include "core/compare/folder.h"
#include "core/json/json.h"
#include "core/report/snapshot.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

typedef struct stored_snapshot {
    const char *name;
    off_t offset;
    size_t size;
} stored_snapshot;

struct rc_snapshot_store {
    pthread_mutex_t lock; /* guards the lists too */
    rc_arena arena;
    FILE *file; /* NULL until a frame fails */
    off_t end;
};

struct rc_snapshot_list {
    rc_snapshot_store *store;
    RC_LIST(stored_snapshot) snapshots; /* in rc_picture_order() */
    size_t bytes;
    const char *cutoff; /* the earliest frame that did not fit */
    size_t shared, shared_bytes;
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

static rc_status insert(rc_snapshot_list *list, const char *name, const char *snapshot, rc_error *err)
{
    rc_snapshot_store *store = list->store;
    stored_snapshot added = {.offset = store->end, .size = strlen(snapshot)};
    if (added.size > RC_PICTURE_BUDGET || !has_room(list, name))
        return RC_OK;
    if (!store->file)
        store->file = tmpfile();
    if (!store->file || fseeko(store->file, store->end, SEEK_SET) != 0 || fputs(snapshot, store->file) < 0)
        return file_failed(err);
    store->end += (off_t)added.size;

    RC_TRY(rc_arena_printf(&store->arena, &added.name, err, "%s", name));
    RC_PUSH(&store->arena, list->snapshots, added, err);
    stored_snapshot *snapshots = list->snapshots.items;
    size_t place = list->snapshots.count - 1;
    for (; place > 0 && rc_picture_order(name, snapshots[place - 1].name) < 0; place--)
        snapshots[place] = snapshots[place - 1];
    snapshots[place] = added;
    list->bytes += added.size;
    while (list->bytes > RC_PICTURE_BUDGET || list->snapshots.count > RC_MAX_PICTURED_FRAMES) {
        const stored_snapshot *last = &snapshots[--list->snapshots.count];
        list->bytes -= last->size;
        list->cutoff = last->name;
    }
    return RC_OK;
}

rc_status rc_snapshot_list_insert(rc_snapshot_list *list, const char *name, const char *snapshot,
                                  rc_error *err)
{
    pthread_mutex_lock(&list->store->lock);
    const rc_status status = insert(list, name, snapshot, err);
    pthread_mutex_unlock(&list->store->lock);
    return status;
}

rc_status rc_snapshot_list_keep(void *context, const rc_pair *pair, int tolerance, rc_error *err)
{
    rc_snapshot_list *list = context;
    pthread_mutex_lock(&list->store->lock);
    const bool wanted = has_room(list, pair->name);
    pthread_mutex_unlock(&list->store->lock);
    if (!wanted)
        return RC_OK;
    rc_arena scratch = {0};
    const char *snapshot;
    rc_status status = rc_snapshot_take(&scratch, pair, tolerance, &snapshot, err);
    if (status == RC_OK)
        status = rc_snapshot_list_insert(list, pair->name, snapshot, err);
    rc_arena_free(&scratch);
    return status;
}

static size_t next_size(const rc_snapshot_list *list)
{
    return list->snapshots.items[list->shared].size;
}

/* The lowest is served next. */
static size_t claim(const rc_snapshot_list *list)
{
    return (list->shared ? RC_PICTURE_BUDGET : 0) + list->shared_bytes + next_size(list);
}

void rc_snapshot_lists_share(rc_snapshot_list *const *lists, size_t count)
{
    for (size_t left = RC_PICTURE_BUDGET;;) {
        rc_snapshot_list *next = NULL;
        for (size_t i = 0; i < count; i++)
            if (lists[i]->shared < lists[i]->snapshots.count && (!next || claim(lists[i]) < claim(next)))
                next = lists[i];
        if (!next || next_size(next) > left)
            return;
        left -= next_size(next);
        next->shared_bytes += next_size(next);
        next->shared++;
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
    for (size_t i = 0; i < list->shared; i++) {
        const stored_snapshot *kept = &list->snapshots.items[i];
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
