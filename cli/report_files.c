#include "cli/report_files.h"

#include "cli/console.h"
#include "core/base/path.h"
#include "core/suite/document.h"
#include "core/suite/suite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What writing to a path would replace. */
typedef enum old_content {
    NOTHING, /* it is absent, empty, a device, or a stream of the caller's */
    REPORT,
    REPORT_OF_SHARD,
    BROKEN_OR_OTHER_JSON,
    OTHER
} old_content;

const char *report_file(const options *given, int index)
{
    const char *const paths[REPORT_FILES] = {given->json, given->junit, given->html};
    return paths[index];
}

static old_content old_content_of(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0 ||
        rc_file_descriptor_of(path) >= 0)
        return NOTHING;
    char head[1 << 16];
    FILE *file = fopen(path, "rbe");
    head[file ? fread(head, 1, sizeof head - 1, file) : 0] = 0;
    if (file)
        fclose(file);
    int length = 0;
    sscanf(head, " { \"version\" : %*[0-9] , \"status\" :%n", &length);
    if (length > 0)
        return strstr(head, "\"shard\":") ? REPORT_OF_SHARD : REPORT;
    if (head[0] == '<' &&
        (strstr(head, "<testsuites name=\"rendercli\"") || strstr(head, "<title>rendercli report</title>")))
        return REPORT;
    return strchr(head, '{') && rc_path_ends_with(path, ".json") ? BROKEN_OR_OTHER_JSON : OTHER;
}

static bool is_operand(const options *given, const char *path)
{
    for (int i = 0; i < given->operand_count; i++)
        if (rc_path_same_file(path, given->operands[i]))
            return true;
    return false;
}

void report_files_remove_old(const options *given, bool merging)
{
    for (int i = 0; i < REPORT_FILES; i++) {
        const char *path = report_file(given, i);
        const old_content old = path ? old_content_of(path) : NOTHING;
        if (!(old == REPORT || (old == REPORT_OF_SHARD && !merging)) || is_operand(given, path))
            continue;
        /* A link stays, and so must a file in a read-only folder. */
        struct stat info;
        const bool removed = lstat(path, &info) == 0 && !S_ISLNK(info.st_mode) && unlink(path) == 0;
        if (!removed && truncate(path, 0) != 0)
            rc_warn(&console_warnings, "%s: cannot remove this earlier report: %s", path, strerror(errno));
    }
}

/* JSON that does not parse may be an input with a mistake in it. */
static bool is_input_document(const char *path)
{
    rc_arena scratch = {0};
    rc_json file;
    rc_document_kind kind;
    rc_error ignored;
    const bool input = rc_document_read(&scratch, path, &file, &kind, &ignored) != RC_OK ||
                       kind == RC_BENCH_DOCUMENT || rc_json_get(file.root, "level") ||
                       rc_json_get(file.root, "objects") ||
                       (kind != RC_SCENE_DOCUMENT &&
                        rc_json_check(&file, kind == RC_SUITE_DOCUMENT ? &rc_suite_type : &rc_camera_type,
                                      &ignored) == RC_OK);
    rc_arena_free(&scratch);
    return input;
}

/* The list of input files has only what this run has read so far: not the files that a design opens as it
 * runs, nor those of a case that was not picked. */
static bool may_be_an_input(const char *path)
{
    static const char *const REPORT_ENDINGS[] = {".json", ".xml", ".html", ".htm", NULL};
    char real[PATH_MAX];
    const old_content old = realpath(path, real) ? old_content_of(path) : NOTHING;
    if (old < BROKEN_OR_OTHER_JSON)
        return false;
    return !rc_path_ends_with_any(real, REPORT_ENDINGS) ||
           (old_content_of(real) == BROKEN_OR_OTHER_JSON && is_input_document(real));
}

/* Neither need exist, but their folders do. */
static bool is_same_place(const char *a, const char *b)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(rc_path_name(b) - b), b);
    return strcmp(rc_path_name(a), rc_path_name(b)) == 0 && rc_path_is_in(a, folder);
}

rc_status report_files_prepare(const options *given, rc_error *err)
{
    for (int i = 0; i < REPORT_FILES; i++) {
        const char *path = report_file(given, i);
        if (!path)
            continue;
        if (rc_path_ends_with(path, ".png") || rc_path_ends_with(path, ".apng"))
            return rc_bad_input(err,
                                "%s: a report cannot take a picture's name, in case that is an input or a "
                                "frame; write somewhere else",
                                path);
        /* Folders come first, as a path through a new one may lead to an input. */
        RC_TRY(rc_make_parents(path, err));
        RC_TRY(rc_input_files_guard(given->scene.files, path, err));
        if (may_be_an_input(path))
            return rc_bad_input(err, "%s: is not a report, and may be an input; write somewhere else", path);
        for (int other = 0; other < i; other++)
            if (report_file(given, other) && is_same_place(path, report_file(given, other)))
                return rc_bad_input(err, "%s: is named for two reports; give each its own file", path);
    }
    return RC_OK;
}

/* A compiler that fails may not have named all that it read. */
static const char *if_writable(const options *given, const char *path, rc_status status)
{
    if (!path)
        return NULL;
    if (rc_input_files_has(given->scene.files, path))
        console_say("%s: not written, as it is an input of this run", path);
    else if (status > RC_MISMATCH && old_content_of(path) >= BROKEN_OR_OTHER_JSON)
        console_say("%s: not written, as it is no report and the run broke off before all inputs were known",
                    path);
    else
        return path;
    return NULL;
}

rc_report_paths report_files_writable(const options *given, rc_status status)
{
    return (rc_report_paths){if_writable(given, given->json, status),
                             if_writable(given, given->junit, status),
                             if_writable(given, given->html, status)};
}
