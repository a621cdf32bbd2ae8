#include "core/base/scratch.h"

#include "core/base/dependencies.h"
#include "core/base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./"

/* More than a compiler frees as it ends. */
enum { LEAST_ROOM = 64 << 10 };

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static void remove_tree(void *path)
{
    /* FTW_PHYS: the links in it lead to the user's own folders. */
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

rc_status rc_scratch_create(rc_arena *arena, const char **out, rc_error *err)
{
    char resolved[PATH_MAX], *path;
    const char *wanted = getenv("TMPDIR");
    const char *parent =
        wanted && realpath(wanted, resolved) && !resolved[strspn(resolved, PLAIN)] ? resolved : "/tmp";
    RC_NEW(arena, path, strlen(parent) + 32, err);
    sprintf(path, "%s/rendercli-XXXXXX", parent);
    if (!mkdtemp(path))
        return rc_environment_error(err, "%s: cannot create a scratch folder: %s; set TMPDIR to another",
                                    parent, strerror(errno));
    *out = path;
    rc_dependencies_note(RC_WRITES_FOLDER, path);
    return rc_arena_defer(arena, remove_tree, path, err);
}

static rc_status no_room(const char *folder, int cause, rc_error *err)
{
    return rc_environment_error(
        err, "%.*s: cannot write scratch files: %s; make room, or set TMPDIR to another folder",
        (int)(rc_path_name(folder) - folder), folder, strerror(cause));
}

rc_status rc_scratch_check_room(const char *folder, const char *complaint, rc_error *err)
{
    if (strstr(complaint, strerror(ENOSPC)))
        return no_room(folder, ENOSPC, err);
    if (strstr(complaint, strsignal(SIGXFSZ)))
        return no_room(folder, EFBIG, err);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/room", folder);
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const int cause = file < 0 ? errno : posix_fallocate(file, 0, LEAST_ROOM);
    if (file >= 0)
        close(file);
    unlink(path);
    return cause ? no_room(folder, cause, err) : RC_OK;
}

rc_status rc_scratch_write(const char *folder, const char *name, rc_file_filler *fill, const void *content,
                           rc_error *err)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return rc_file_write(path, fill, content, err);
}

rc_status rc_scratch_link(const char *folder, const char *name, const char *target, rc_error *err)
{
    char path[PATH_MAX], resolved[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (!realpath(target, resolved) || symlink(resolved, path) != 0)
        return rc_environment_error(err, "%s: cannot link it into %s: %s", target, folder, strerror(errno));
    return RC_OK;
}

rc_status rc_fill_with_text(FILE *file, const void *text, rc_error *err)
{
    (void)err;
    fputs(text, file);
    return RC_OK;
}

rc_status rc_fill_with_bytes(FILE *file, const void *bytes, rc_error *err)
{
    (void)err;
    const rc_bytes *content = bytes;
    fwrite(content->data, 1, content->size, file);
    return RC_OK;
}
