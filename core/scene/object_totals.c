#include "core/scene/object_totals.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_GIB_READ = 4 };

typedef struct file_use {
    uint64_t key[3]; /* the file's device and inode, then the object's index */
} file_use;

static int compare_uses(const void *first, const void *second)
{
    const uint64_t *a = ((const file_use *)first)->key, *b = ((const file_use *)second)->key;
    const int i = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return (a[i] > b[i]) - (a[i] < b[i]);
}

rc_status rc_object_totals_init(rc_arena *arena, const rc_json *file, const cJSON *list,
                                rc_object_totals *out, rc_error *err)
{
    *out = (rc_object_totals){0};
    file_use *uses;
    RC_NEW(arena, uses, cJSON_GetArraySize(list), err);
    RC_NEW(arena, out->repeats, cJSON_GetArraySize(list), err);
    size_t count = 0, object = 0;
    for (const cJSON *item = list->child; item; item = item->next, object++) {
        const char *named = rc_json_text(item, "file"), *path;
        struct stat info;
        if (!named)
            continue;
        RC_TRY(rc_path_resolve(arena, file->path, named, &path, err));
        if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
            continue;
        uses[count++] = (file_use){{info.st_dev, info.st_ino, object}};
        /* One file that is too large gets a better message from its reader. */
        out->bytes += RC_MIN((uint64_t)info.st_size, UINT64_C(1) << 30);
    }
    qsort(uses, count, sizeof *uses, compare_uses);
    for (size_t first = 0, i = 1; i < count; i++) {
        if (uses[i].key[0] != uses[first].key[0] || uses[i].key[1] != uses[first].key[1]) {
            first = i;
            continue;
        }
        out->repeats[uses[first].key[2]]++;
        out->repeats[uses[i].key[2]] = SIZE_MAX;
    }
    return RC_OK;
}

rc_status rc_object_totals_add(rc_object_totals *totals, int object, const rc_mesh *part, rc_error *err)
{
    const struct {
        size_t count, limit;
        const char *name;
    } kinds[RC_OBJECT_TOTALS] = {{part->triangles.count, RC_MAX_TRIANGLES, "triangles"},
                                 {part->positions.count, RC_MAX_VERTICES, "vertices"},
                                 {part->lines.count, RC_MAX_VERTICES, "lines and points"},
                                 {part->normals.count, RC_MAX_CORNERS, "normals"},
                                 {part->uvs.count, 2 * (size_t)RC_MAX_CORNERS, "texture coordinates"}};
    const size_t copies = totals->repeats[object] + 1; /* 0 if an earlier object has counted them */
    for (int i = 0; i < RC_OBJECT_TOTALS; i++) {
        totals->sums[i] += copies * kinds[i].count;
        if (totals->sums[i] <= kinds[i].limit)
            continue;
        rc_error_set(err, "takes the scene past the limit of %zu %s", kinds[i].limit, kinds[i].name);
        if (copies > 1)
            rc_error_append(err, ", as %zu objects name this file", copies);
        return RC_BAD_INPUT;
    }
    if (totals->bytes > (uint64_t)MAX_GIB_READ << 30)
        return rc_bad_input(
            err, "the objects' files are past the limit of %d GiB, counting each as often as it is named",
            MAX_GIB_READ);
    return RC_OK;
}
