#include "core/sim/init/nearby.h"

#include "core/base/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FOLDERS = 2000, MAX_CLIMB = 4 };

bool rc_strings_have(const rc_strings *texts, const char *text)
{
    for (size_t i = 0; i < texts->count; i++)
        if (strcmp(texts->items[i], text) == 0)
            return true;
    return false;
}

rc_status rc_strings_add(rc_arena *arena, rc_strings *texts, const char *text, rc_error *err)
{
    if (!rc_strings_have(texts, text))
        RC_PUSH(arena, *texts, text, err);
    return RC_OK;
}

bool rc_folder_holds(const char *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", name[0] == '/' ? "" : folder, name);
    return access(path, F_OK) == 0;
}

const char *rc_first_holder(const rc_strings *folders, const char *name)
{
    for (size_t i = 0; i < folders->count; i++)
        if (rc_folder_holds(folders->items[i], name))
            return folders->items[i];
    return NULL;
}

const char *rc_choose_directory(const rc_strings *nearby, const rc_strings *names,
                                const rc_warnings *questions)
{
    const char *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < nearby->count; i++) {
        size_t found = 0;
        for (size_t m = 0; m < names->count; m++)
            found += rc_folder_holds(nearby->items[i], names->items[m]);
        if (found > most) {
            most = found;
            best = nearby->items[i];
        }
    }
    for (size_t m = 0; m < names->count; m++)
        if (!best || !rc_folder_holds(best, names->items[m]))
            rc_warn(
                questions,
                "Did not find \"%s\". If the design reads it, set \"directory\" to where that path starts.",
                names->items[m]);
    return best;
}

rc_status rc_real_path(rc_arena *arena, const char *path, const char **out, rc_error *err)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
    return rc_arena_printf(arena, out, err, "%s", real);
}

rc_status rc_parent_folder(rc_arena *arena, const char *path, const char **out, rc_error *err)
{
    const int length = (int)(rc_path_name(path) - path);
    return rc_arena_printf(arena, out, err, "%.*s", length > 1 ? length - 1 : 1, path);
}

static int is_plain_folder(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN);
}

/* Breadth first, and in order of name, so that the choice is the same everywhere. */
static rc_status add_tree(rc_arena *arena, const char *root, rc_strings *nearby, rc_error *err)
{
    size_t next = nearby->count;
    rc_status status = rc_strings_add(arena, nearby, root, err);
    for (; status == RC_OK && next < nearby->count && nearby->count < MAX_FOLDERS; next++) {
        struct dirent **entries = NULL;
        const int count = scandir(nearby->items[next], &entries, is_plain_folder, alphasort);
        for (int i = 0; i < count; i++) {
            const char *path;
            if (status == RC_OK)
                status = rc_path_join(arena, nearby->items[next], entries[i]->d_name, &path, err);
            if (status == RC_OK && nearby->count < MAX_FOLDERS && rc_path_is_folder(path))
                status = rc_strings_add(arena, nearby, path, err);
            free(entries[i]);
        }
        free(entries);
    }
    return status;
}

rc_status rc_nearby_add(rc_arena *arena, const char *folder, rc_strings *nearby, rc_error *err)
{
    const char *chain[MAX_CLIMB + 1] = {folder};
    int top = 0;
    for (int i = 0; i <= MAX_CLIMB; i++) {
        if (i > 0)
            RC_TRY(rc_parent_folder(arena, chain[i - 1], &chain[i], err));
        const bool root = rc_folder_holds(chain[i], ".git");
        top = root || rc_path_same_file(chain[i], ".") ? i : top;
        if (root)
            break;
    }
    for (int i = 0; i <= top; i++)
        RC_TRY(add_tree(arena, chain[i], nearby, err));
    return RC_OK;
}
