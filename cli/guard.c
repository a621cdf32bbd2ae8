#include "cli/guard.h"

#include "cli/console.h"
#include "cli/report.h"
#include "core/base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct head {
    char text[1 << 16];
} head;

/* False if writing to `path` can lose nothing: it is absent, empty, a device, or the caller's own log. */
static bool read_head(const char *path, head *out)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0 ||
        rc_path_same_file(path, "/dev/stdout") || rc_path_same_file(path, "/dev/stderr"))
        return false;
    FILE *file = fopen(path, "rbe");
    out->text[file ? fread(out->text, 1, sizeof out->text - 1, file) : 0] = 0;
    if (file)
        fclose(file);
    return true;
}

static bool has_key(const head *file, const char *key)
{
    char quoted[32];
    snprintf(quoted, sizeof quoted, "\"%s\"", key);
    for (const char *at = file->text; (at = strstr(at, quoted));) {
        at += strlen(quoted);
        if (at[strspn(at, " \t")] == ':')
            return true;
    }
    return false;
}

static bool is_report(const head *file)
{
    int length = 0;
    sscanf(file->text, " { \"version\" : %*[0-9] , \"status\" :%n", &length);
    return length > 0 || (file->text[0] == '<' && (strstr(file->text, "<testsuites name=\"rendercli\"") ||
                                                   strstr(file->text, "<title>rendercli report</title>")));
}

static bool is_operand(const options *given, const char *path)
{
    for (int i = 0; i < given->operand_count; i++)
        if (rc_path_same_file(path, given->operands[i]))
            return true;
    return false;
}

void guard_remove_old_reports(const options *given, bool merging)
{
    for (int i = 0; i < REPORT_FILES; i++) {
        const char *path = report_file(given, i);
        head file;
        struct stat info;
        if (!path || !read_head(path, &file) || !is_report(&file) || is_operand(given, path) ||
            (merging && file.text[0] != '<' && has_key(&file, "shard")))
            continue;
        /* A link stays, and so must a file in a read-only folder. */
        const bool removed = lstat(path, &info) == 0 && !S_ISLNK(info.st_mode) && unlink(path) == 0;
        if (!removed && truncate(path, 0) != 0)
            console_say("warning: %s: cannot remove this earlier report: %s", path, strerror(errno));
    }
}

rc_status guard_possible_input(const char *path, rc_error *err)
{
    static const char *const REPORT_ENDINGS[] = {".json", ".xml", ".html", ".htm", NULL};
    /* A scene, camera, bench or suite that says anything has one of these. */
    static const char *const INPUT_KEYS[] = {"level",   "objects", "top",       "scene",  "bench", "position",
                                             "look_at", "yaw",     "keyframes", "inputs", "orbit", "fov"};
    head file;
    char real[PATH_MAX];
    if (!read_head(path, &file) || is_report(&file) || !realpath(path, real))
        return RC_OK;
    bool input = !rc_path_ends_with_any(real, REPORT_ENDINGS);
    for (size_t i = 0; i < sizeof INPUT_KEYS / sizeof *INPUT_KEYS; i++)
        input = input || has_key(&file, INPUT_KEYS[i]);
    return input ? rc_bad_input(err, "%s: is not a report, and may be an input; write somewhere else", path)
                 : RC_OK;
}
