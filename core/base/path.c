#include "core/base/path.h"

#include "core/base/dependencies.h"

#include <ctype.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *rc_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool rc_path_ends_with(const char *path, const char *ending)
{
    const size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && strcasecmp(path + length - tail, ending) == 0;
}

bool rc_path_ends_with_any(const char *path, const char *const *endings)
{
    while (*endings && !rc_path_ends_with(path, *endings))
        endings++;
    return *endings != NULL;
}

bool rc_path_is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool rc_path_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool rc_path_is_in(const char *path, const char *folder)
{
    char own[PATH_MAX];
    snprintf(own, sizeof own, "%.*s.", (int)(rc_path_name(path) - path), path);
    return rc_path_same_file(own, folder);
}

/* Gives the letters from `start` on the case of the one file that matches. */
static void mend_case(char *path, size_t start)
{
    char pattern[4 * PATH_MAX], *end = pattern;
    const size_t length = strlen(path);
    if (length >= PATH_MAX || access(path, F_OK) == 0)
        return;
    for (size_t i = 0; i < length; i++) {
        const int c = (unsigned char)path[i];
        end += i >= start && isalpha(c) ? sprintf(end, "[%c%c]", tolower(c), toupper(c))
                                        : sprintf(end, strchr("*?[\\", c) ? "\\%c" : "%c", c);
    }
    glob_t found = {0};
    if (glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc == 1 && strlen(found.gl_pathv[0]) == length)
        memcpy(path, found.gl_pathv[0], length + 1);
    globfree(&found);
}

rc_status rc_path_resolve(rc_arena *arena, const char *naming, const char *named, const char **out,
                          rc_error *err)
{
    const size_t folder = named[0] == '/' ? 0 : (size_t)(rc_path_name(naming) - naming);
    char *path;
    RC_NEW(arena, path, folder + strlen(named) + 1, err);
    memcpy(path, naming, folder);
    for (size_t i = 0; named[i]; i++)
        path[folder + i] = (char)(named[i] == '\\' ? '/' : named[i]);
    mend_case(path, folder);
    rc_dependencies_note(RC_DEPENDS_ON_FILE, path);
    *out = path;
    return RC_OK;
}

rc_status rc_path_join(rc_arena *arena, const char *folder, const char *name, const char **out, rc_error *err)
{
    return rc_arena_printf(arena, out, err, "%s%s%s", folder, rc_path_ends_with(folder, "/") ? "" : "/",
                           name);
}
