#include "core/base/input_files.h"

#include "core/base/dependencies.h"
#include "core/base/file.h"
#include "core/base/search_tree.h"

#include <pthread.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

typedef struct identity {
    uint64_t device, inode;
} identity;

typedef struct known_file {
    identity identity;
    const char *input, *output; /* its path as each, or NULL */
} known_file;

struct rc_input_files {
    rc_input_files *whole; /* itself, unless it is a subset */
    pthread_mutex_t lock;  /* guards all that follows */
    rc_arena arena;
    void **tree; /* of `known`, for tsearch() */
    RC_LIST(known_file *) known;
    const char *claimed_input;
};

static int by_identity(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(identity));
}

/* Writing to a device or a pipe destroys nothing. */
static bool identify(const char *path, identity *out)
{
    struct stat info;
    if (!path || stat(path, &info) != 0 || !(S_ISREG(info.st_mode) || S_ISDIR(info.st_mode)))
        return false;
    *out = (identity){info.st_dev, info.st_ino};
    return true;
}

/* The inode of a deleted file, such as a scratch file, is soon given to another. */
static bool still_names(const char *path, identity file)
{
    identity now;
    return identify(path, &now) && by_identity(&now, &file) == 0;
}

static void release(void *resource)
{
    rc_input_files *files = resource;
    rc_arena_free(&files->arena);
    pthread_mutex_destroy(&files->lock);
}

rc_status rc_input_files_create(rc_arena *arena, rc_input_files **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    (*out)->whole = *out;
    RC_TRY(rc_search_tree_create(arena, &(*out)->tree, err));
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

rc_status rc_input_files_create_subset(rc_arena *arena, rc_input_files *whole, rc_input_files **out,
                                       rc_error *err)
{
    RC_TRY(rc_input_files_create(arena, out, err));
    (*out)->whole = whole->whole;
    return RC_OK;
}

static known_file *find(const rc_input_files *files, identity file)
{
    known_file *const *node = tfind(&file, files->tree, by_identity);
    return node ? *node : NULL;
}

static rc_status clash(const char *path, rc_error *err)
{
    return rc_bad_input(err, "%s: is an input of this run; write somewhere else", path);
}

static rc_status insert(rc_input_files *files, identity file, const char *path, bool as_input, rc_error *err)
{
    known_file *known = find(files, file);
    if (!known) {
        RC_NEW(&files->arena, known, 1, err);
        known->identity = file;
        RC_PUSH(&files->arena, files->known, known, err);
        if (!tsearch(known, files->tree, by_identity))
            return rc_out_of_memory(err);
    }
    if (!as_input && still_names(known->input, file))
        return clash(path, err);
    const char **kept = as_input ? &known->input : &known->output;
    if (!still_names(*kept, file))
        RC_TRY(rc_arena_printf(&files->arena, kept, err, "%s", path));
    if (!as_input || !still_names(known->output, file))
        return RC_OK;
    files->claimed_input = known->output;
    return clash(known->output, err);
}

static rc_status note(rc_input_files *files, const char *path, bool as_input, rc_error *err)
{
    identity file;
    if (!identify(path, &file))
        return RC_OK;
    pthread_mutex_lock(&files->lock);
    const rc_status status = insert(files, file, path, as_input, err);
    pthread_mutex_unlock(&files->lock);
    return status;
}

rc_status rc_input_files_add(rc_input_files *files, const char *path, rc_error *err)
{
    rc_dependencies_note(RC_DEPENDS_ON_FILE, path);
    RC_TRY(note(files->whole, path, true, err));
    return files == files->whole ? RC_OK : note(files, path, true, err);
}

bool rc_input_files_has(rc_input_files *files, const char *path)
{
    identity file;
    if (!identify(path, &file))
        return false;
    pthread_mutex_lock(&files->whole->lock);
    const known_file *known = find(files->whole, file);
    const bool found = known && still_names(known->input, file);
    pthread_mutex_unlock(&files->whole->lock);
    return found;
}

rc_status rc_input_files_guard(rc_input_files *files, const char *path, rc_error *err)
{
    if (rc_file_replaces_link(path))
        return rc_input_files_has(files, path) ? clash(path, err) : RC_OK;
    return note(files->whole, path, false, err);
}

rc_status rc_input_files_check(rc_input_files *files, rc_error *err)
{
    pthread_mutex_lock(&files->whole->lock);
    const char *path = files->whole->claimed_input;
    pthread_mutex_unlock(&files->whole->lock);
    return path ? clash(path, err) : RC_OK;
}

rc_checksum rc_input_files_checksum(rc_input_files *files)
{
    rc_checksum sum = {0};
    pthread_mutex_lock(&files->lock);
    for (size_t i = 0; i < files->known.count; i++) {
        const known_file *known = files->known.items[i];
        rc_checksum content = {0};
        if (still_names(known->input, known->identity))
            rc_file_add_to_checksum(known->input, &content);
        sum.low += content.low;
        sum.high += content.high;
    }
    pthread_mutex_unlock(&files->lock);
    return sum;
}
