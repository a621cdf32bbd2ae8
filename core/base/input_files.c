#include "core/base/input_files.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct identity {
    uint64_t device, inode;
} identity;

struct rc_input_files {
    pthread_mutex_t lock;
    void *inputs, *outputs; /* trees of identities, for tsearch() */
};

static int by_identity(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(identity));
}

/* Writing to a device or a pipe destroys nothing. */
static bool identify(const char *path, identity *out)
{
    struct stat info;
    if (stat(path, &info) != 0 || !(S_ISREG(info.st_mode) || S_ISDIR(info.st_mode)))
        return false;
    *out = (identity){info.st_dev, info.st_ino};
    return true;
}

static void release(void *resource)
{
    rc_input_files *files = resource;
    tdestroy(files->inputs, free);
    tdestroy(files->outputs, free);
    pthread_mutex_destroy(&files->lock);
}

rc_status rc_input_files_create(rc_arena *arena, rc_input_files **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

static rc_status insert(void **tree, identity file, rc_error *err)
{
    if (tfind(&file, tree, by_identity))
        return RC_OK;
    identity *kept = malloc(sizeof *kept);
    if (kept)
        *kept = file;
    if (kept && tsearch(kept, tree, by_identity))
        return RC_OK; /* NOLINT(clang-analyzer-unix.Malloc): the tree has it */
    free(kept);
    return rc_out_of_memory(err);
}

/* Puts the file in `tree`, unless `other` has it. */
static rc_status claim(rc_input_files *files, void **tree, void **other, const char *path, rc_error *err)
{
    identity file;
    if (!identify(path, &file))
        return RC_OK;
    pthread_mutex_lock(&files->lock);
    const bool clashes = tfind(&file, other, by_identity);
    const rc_status status = clashes ? RC_OK : insert(tree, file, err);
    pthread_mutex_unlock(&files->lock);
    if (clashes)
        return rc_bad_input(err, "%s: is an input of this run; write somewhere else", path);
    return status;
}

rc_status rc_input_files_add(rc_input_files *files, const char *path, rc_error *err)
{
    return claim(files, &files->inputs, &files->outputs, path, err);
}

rc_status rc_input_files_guard(rc_input_files *files, const char *path, rc_error *err)
{
    return claim(files, &files->outputs, &files->inputs, path, err);
}

bool rc_input_files_has(rc_input_files *files, const char *path)
{
    identity file;
    if (!identify(path, &file))
        return false;
    pthread_mutex_lock(&files->lock);
    const bool found = tfind(&file, &files->inputs, by_identity);
    pthread_mutex_unlock(&files->lock);
    return found;
}
