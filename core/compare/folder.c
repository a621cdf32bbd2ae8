#include "core/compare/folder.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/imageio/read.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct rc_file_identity {
    uint64_t device, inode;
} identity;

typedef RC_LIST(rc_folder_entry) entry_list;

int rc_picture_frame(const char *name)
{
    static const char PREFIX[] = "frame_";
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0)
        return -1;
    const char *cursor = name + strlen(PREFIX);
    int64_t frame;
    return rc_scan_decimal(&cursor, INT32_MAX, &frame) && strcasecmp(cursor, ".png") == 0 ? (int)frame : -1;
}

int rc_picture_order(const char *a, const char *b)
{
    const int first = rc_picture_frame(a), second = rc_picture_frame(b);
    if (first >= 0 && second >= 0)
        return first - second;
    return first >= 0 ? -1 : second >= 0 ? 1 : strverscmp(a, b);
}

static int by_name(const void *a, const void *b)
{
    return rc_picture_order(((const rc_folder_entry *)a)->name, ((const rc_folder_entry *)b)->name);
}

static int by_identity(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(identity));
}

static bool identify(const char *path, identity *out)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return false;
    *out = (identity){info.st_dev, info.st_ino};
    return true;
}

static rc_status cannot_read(const char *path, rc_error *err)
{
    return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
}

static rc_status read_entries(rc_arena *arena, DIR *stream, const char *folder, entry_list *list,
                              rc_error *err)
{
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(stream);
        if (!found)
            return errno ? cannot_read(folder, err) : RC_OK;
        if (found->d_name[0] == '.' || !rc_path_ends_with(found->d_name, ".png") ||
            rc_path_ends_with(found->d_name, RC_MASK_ENDING))
            continue;
        const char *path;
        RC_TRY(rc_path_join(arena, folder, found->d_name, &path, err));
        const rc_folder_entry entry = {rc_path_name(path), path, rc_picture_frame(found->d_name)};
        if (!rc_path_is_folder(path))
            RC_PUSH(arena, *list, entry, err);
    }
}

static rc_status index_entries(rc_arena *arena, const char *path, rc_folder_entry *entries, size_t count,
                               rc_folder *out, rc_error *err)
{
    identity *identities;
    RC_NEW(arena, identities, count, err);
    if (count)
        qsort(entries, count, sizeof *entries, by_name);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && by_name(&entries[i - 1], &entries[i]) == 0)
            return rc_bad_input(err, "%s: %s and %s are both frame %d; remove the stale one", path,
                                entries[i - 1].name, entries[i].name, entries[i].frame);
        if (!identify(entries[i].path, &identities[i]))
            return cannot_read(entries[i].path, err);
    }
    qsort(identities, count, sizeof *identities, by_identity);
    *out = (rc_folder){path, entries, (int)count, identities};
    return RC_OK;
}

rc_status rc_folder_list(rc_arena *arena, const char *path, rc_folder *out, rc_error *err)
{
    DIR *stream = opendir(path);
    if (!stream)
        return cannot_read(path, err);
    entry_list list = {0};
    const rc_status status = read_entries(arena, stream, path, &list, err);
    closedir(stream);
    return status == RC_OK ? index_entries(arena, path, list.items, list.count, out, err) : status;
}

rc_status rc_folder_of_file(rc_arena *arena, const char *path, rc_folder *out, rc_error *err)
{
    rc_folder_entry *entry;
    RC_NEW(arena, entry, 1, err);
    *entry = (rc_folder_entry){rc_path_name(path), path, rc_picture_frame(rc_path_name(path))};
    return index_entries(arena, path, entry, 1, out, err);
}

static int by_frame(const void *frame, const void *entry)
{
    const int found = ((const rc_folder_entry *)entry)->frame;
    return found < 0 ? -1 : *(const int *)frame - found;
}

const rc_folder_entry *rc_folder_find(const rc_folder *folder, int frame)
{
    if (!folder->count || frame < 0)
        return NULL;
    return bsearch(&frame, folder->entries, (size_t)folder->count, sizeof *folder->entries, by_frame);
}

const rc_image *rc_folder_neighbour(rc_arena *arena, const rc_folder *folder, int frame, int offset)
{
    const int64_t wanted = (int64_t)frame + offset;
    const rc_folder_entry *entry =
        frame >= 0 && wanted <= INT32_MAX ? rc_folder_find(folder, (int)wanted) : NULL;
    rc_image *image = entry ? rc_arena_alloc(arena, 1, sizeof *image) : NULL;
    rc_error ignored;
    return image && rc_png_read_any(arena, entry->path, image, &ignored) == RC_OK ? image : NULL;
}

rc_status rc_folder_guard(const rc_folder *folder, const char *output, rc_error *err)
{
    identity target;
    if (identify(output, &target) &&
        (rc_path_same_file(output, folder->path) ||
         bsearch(&target, folder->identities, (size_t)folder->count, sizeof target, by_identity)))
        return rc_bad_input(err, "%s: this is an input of the comparison; write somewhere else", output);
    return RC_OK;
}
