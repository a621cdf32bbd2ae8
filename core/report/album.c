#include "core/report/album.h"

#include "core/base/utf8.h"
#include "core/compare/folder.h"
#include "core/json/json.h"
#include "core/report/snapshot.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

typedef struct leaf {
    const char *name;
    off_t offset;
    size_t size;
} leaf;

struct rc_shelf {
    pthread_mutex_t lock; /* guards the albums too */
    rc_arena arena;
    FILE *file; /* NULL until a frame fails */
    off_t end;
};

struct rc_album {
    rc_shelf *shelf;
    RC_LIST(leaf) leaves; /* in rc_picture_order() */
    size_t bytes;
    const char *cutoff; /* the earliest frame that did not fit */
    size_t shared, shared_bytes;
};

static void release(void *resource)
{
    rc_shelf *shelf = resource;
    if (shelf->file)
        fclose(shelf->file);
    rc_arena_free(&shelf->arena);
    pthread_mutex_destroy(&shelf->lock);
}

rc_status rc_shelf_create(rc_arena *arena, rc_shelf **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

rc_status rc_album_create(rc_shelf *shelf, rc_album **out, rc_error *err)
{
    pthread_mutex_lock(&shelf->lock);
    *out = rc_arena_alloc(&shelf->arena, 1, sizeof **out);
    pthread_mutex_unlock(&shelf->lock);
    if (!*out)
        return rc_out_of_memory(err);
    (*out)->shelf = shelf;
    return RC_OK;
}

static bool has_room(const rc_album *album, const char *name)
{
    return !album->cutoff || rc_picture_order(name, album->cutoff) < 0;
}

static rc_status file_failed(rc_error *err)
{
    return rc_environment_error(err, "cannot keep the report's pictures in a temporary file: %s",
                                strerror(errno));
}

static rc_status insert(rc_album *album, const char *name, const char *snapshot, rc_error *err)
{
    rc_shelf *shelf = album->shelf;
    leaf added = {.offset = shelf->end, .size = strlen(snapshot)};
    if (added.size > RC_PICTURE_BUDGET || !has_room(album, name))
        return RC_OK;
    if (!shelf->file)
        shelf->file = tmpfile();
    if (!shelf->file || fseeko(shelf->file, shelf->end, SEEK_SET) != 0 || fputs(snapshot, shelf->file) < 0)
        return file_failed(err);
    shelf->end += (off_t)added.size;

    RC_TRY(rc_arena_printf(&shelf->arena, &added.name, err, "%s", name));
    RC_PUSH(&shelf->arena, album->leaves, added, err);
    leaf *leaves = album->leaves.items;
    size_t place = album->leaves.count - 1;
    for (; place > 0 && rc_picture_order(name, leaves[place - 1].name) < 0; place--)
        leaves[place] = leaves[place - 1];
    leaves[place] = added;
    album->bytes += added.size;
    while (album->bytes > RC_PICTURE_BUDGET || album->leaves.count > RC_MAX_PICTURED_FRAMES) {
        const leaf *last = &leaves[--album->leaves.count];
        album->bytes -= last->size;
        album->cutoff = last->name;
    }
    return RC_OK;
}

rc_status rc_album_insert(rc_album *album, const char *name, const char *snapshot, rc_error *err)
{
    pthread_mutex_lock(&album->shelf->lock);
    const rc_status status = insert(album, name, snapshot, err);
    pthread_mutex_unlock(&album->shelf->lock);
    return status;
}

rc_status rc_album_keep(void *context, const rc_pair *pair, int tolerance, rc_error *err)
{
    rc_album *album = context;
    pthread_mutex_lock(&album->shelf->lock);
    const bool wanted = has_room(album, pair->name);
    pthread_mutex_unlock(&album->shelf->lock);
    if (!wanted)
        return RC_OK;
    rc_arena scratch = {0};
    const char *snapshot;
    rc_status status = rc_snapshot_take(&scratch, pair, tolerance, &snapshot, err);
    if (status == RC_OK)
        status = rc_album_insert(album, pair->name, snapshot, err);
    rc_arena_free(&scratch);
    return status;
}

static size_t next_size(const rc_album *album)
{
    return album->leaves.items[album->shared].size;
}

/* The lowest is served next. */
static size_t claim(const rc_album *album)
{
    return (album->shared ? RC_PICTURE_BUDGET : 0) + album->shared_bytes + next_size(album);
}

void rc_albums_share(rc_album *const *albums, size_t count)
{
    for (size_t left = RC_PICTURE_BUDGET;;) {
        rc_album *next = NULL;
        for (size_t i = 0; i < count; i++)
            if (albums[i]->shared < albums[i]->leaves.count && (!next || claim(albums[i]) < claim(next)))
                next = albums[i];
        if (!next || next_size(next) > left)
            return;
        left -= next_size(next);
        next->shared_bytes += next_size(next);
        next->shared++;
    }
}

static rc_status attach(rc_arena *scratch, const rc_shelf *shelf, const leaf *kept, cJSON *frame,
                        rc_error *err)
{
    char *text;
    RC_NEW(scratch, text, kept->size + 1, err);
    if (fseeko(shelf->file, kept->offset, SEEK_SET) != 0 || fread(text, kept->size, 1, shelf->file) != 1)
        return file_failed(err);
    return cJSON_AddRawToObject(frame, "pictures", text) ? RC_OK : rc_out_of_memory(err);
}

rc_status rc_album_attach(rc_album *album, cJSON *frames, rc_error *err)
{
    for (size_t i = 0; i < album->shared; i++) {
        const leaf *kept = &album->leaves.items[i];
        rc_text name;
        rc_utf8_repair(kept->name, false, name.text, sizeof name.text);
        cJSON *frame = frames->child;
        /* Names that differ only in stray bytes are alike in JSON, and in the same order here. */
        while (frame && (strcmp(rc_json_text(frame, "name"), name.text) != 0 ||
                         !rc_json_get(frame, "cause") || rc_json_get(frame, "pictures")))
            frame = frame->next;
        rc_arena scratch = {0};
        const rc_status status = frame ? attach(&scratch, album->shelf, kept, frame, err) : RC_OK;
        rc_arena_free(&scratch);
        RC_TRY(status);
    }
    return RC_OK;
}
