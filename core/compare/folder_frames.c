#include "core/compare/folder_frames.h"

#include "core/base/path.h"
#include "core/imageio/endings.h"
#include "core/imageio/read.h"
#include "core/render/output.h"

#include <pthread.h>

typedef struct rc_shared_file {
    pthread_mutex_t lock; /* guards all that follows */
    rc_arena arena;       /* its own, as an animation's reader goes on using it */
    rc_frame_reader reader;
} rc_shared_file;

static void release(void *resource)
{
    rc_shared_file *file = resource;
    rc_arena_free(&file->arena);
    pthread_mutex_destroy(&file->lock);
}

static rc_status list_frames(rc_arena *arena, const char *path, rc_folder *folder, rc_error *err)
{
    rc_shared_file *file;
    RC_NEW(arena, file, 1, err);
    pthread_mutex_init(&file->lock, NULL);
    RC_TRY(rc_arena_defer(arena, release, file, err));
    RC_TRY(rc_frame_reader_open(&file->arena, path, folder->raw, &file->reader, err));
    const int count = file->reader.frames;
    if (count > RC_MAX_FRAMES_OF_FILE)
        return rc_bad_input(err, "%s: has more frames than the limit of %d", path, RC_MAX_FRAMES_OF_FILE);
    if (file->reader.default_image)
        return rc_bad_input(err, "%s: has a default image outside its animation, which is no frame", path);
    rc_folder_entry *entries;
    RC_NEW(arena, entries, count, err);
    for (int i = 0; i < count; i++) {
        entries[i] = (rc_folder_entry){.path = path, .frame = i};
        RC_TRY(rc_arena_printf(arena, &entries[i].name, err, "frame_%0*d.png", rc_frame_digits(count), i));
    }
    folder->entries = entries;
    folder->count = count;
    folder->file = file;
    return count == 1 ? rc_mask_find(arena, path, &entries->mask, err) : RC_OK;
}

rc_status rc_folder_of_frames(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out,
                              rc_error *err)
{
    *out = (rc_folder){.path = path, .raw = raw};
    return list_frames(arena, path, out, err);
}

rc_status rc_folder_open_sole_file(rc_arena *arena, rc_folder *folder, rc_error *err)
{
    return folder->count == 1 && folder->entries->frame <= 0 &&
                   rc_format_replaces_png(rc_picture_format_of(folder->entries->name))
               ? list_frames(arena, folder->entries->path, folder, err)
               : RC_OK;
}

rc_status rc_folder_list_frames(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out,
                                rc_error *err)
{
    if (!rc_path_is_folder(path))
        return rc_folder_of_frames(arena, path, raw, out, err);
    RC_TRY(rc_folder_list(arena, path, raw, out, err));
    return rc_folder_open_sole_file(arena, out, err);
}

rc_status rc_folder_read(rc_arena *arena, const rc_folder *folder, const rc_folder_entry *entry,
                         rc_image *out, rc_error *err)
{
    rc_shared_file *file = folder->file;
    if (!file)
        return rc_picture_read(arena, entry->path, folder->raw, out, err);
    pthread_mutex_lock(&file->lock);
    const rc_status status = rc_frame_reader_get(&file->reader, entry->frame, arena, out, err);
    pthread_mutex_unlock(&file->lock);
    return status;
}

rc_status rc_folder_read_expected(rc_arena *arena, const rc_folder *folder, const rc_folder_entry *entry,
                                  rc_pair *pair, rc_error *err)
{
    rc_image *image;
    RC_NEW(arena, image, 1, err);
    RC_TRY(rc_folder_read(arena, folder, entry, image, err));
    pair->expected = image;
    const char *mask = entry->mask;
    if (!mask && !folder->file)
        RC_TRY(rc_mask_find(arena, entry->path, &mask, err));
    return mask ? rc_pair_mask_expected(arena, mask, pair, err) : RC_OK;
}

/* An animation has none, as going back in one means decoding it again from its start. */
const rc_image *rc_folder_neighbour_of(rc_arena *arena, const rc_folder *folder, const rc_folder_entry *entry,
                                       int offset)
{
    if (entry->frame < 0 || (folder->file && folder->file->reader.animation))
        return NULL;
    const rc_folder_entry *found = rc_folder_find_beside(folder, entry->name, (int64_t)entry->frame + offset);
    rc_image *image = found ? rc_arena_alloc(arena, 1, sizeof *image) : NULL;
    rc_error ignored;
    return image && rc_folder_read(arena, folder, found, image, &ignored) == RC_OK ? image : NULL;
}

const rc_image *rc_folder_neighbour(rc_arena *arena, const rc_folder *folder, int frame, int offset)
{
    return rc_folder_neighbour_of(arena, folder, &(rc_folder_entry){.name = "", .frame = frame}, offset);
}
