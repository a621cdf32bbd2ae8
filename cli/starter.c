#include "cli/starter.h"

#include "cli/command.h"
#include "core/base/file.h"
#include "core/base/path.h"
#include "core/pack/embedded.h"

#include <string.h>
#include <sys/stat.h>

#define PREFIX "scenes/starter/"

/* NULL for a file that is not the starter's. */
static const char *name_of(const rc_embedded_file *file)
{
    return strncmp(file->path, PREFIX, strlen(PREFIX)) == 0 ? file->path + strlen(PREFIX) : NULL;
}

static rc_status check_free(rc_arena *arena, const char *folder, const char *name, rc_error *err)
{
    const char *path;
    struct stat info;
    RC_TRY(rc_path_join(arena, folder, name, &path, err));
    return lstat(path, &info) == 0 ? rc_bad_input(err, "%s: exists already; name another folder", path)
                                   : RC_OK;
}

static rc_status check_folder(rc_arena *arena, const char *folder, rc_error *err)
{
    struct stat info;
    if (!folder[0] || (stat(folder, &info) == 0 && !S_ISDIR(info.st_mode)))
        return rc_bad_input(err, "%s: is not a folder; name one for the starter", folder);
    for (const rc_embedded_file *file = rc_embedded_files; file->path; file++)
        if (name_of(file))
            RC_TRY(check_free(arena, folder, name_of(file), err));
    return check_free(arena, folder, "golden", err);
}

static rc_status fill(FILE *file, const void *text, rc_error *err)
{
    (void)err;
    fputs(text, file);
    return RC_OK;
}

/* Runs the command that a user would, for one case of the suite. */
static rc_status draw_goldens(rc_arena *arena, const options *given, const cJSON *item, rc_error *err)
{
    const char *folder = given->operands[0], *bench = rc_json_text(item, "bench"), *input;
    RC_TRY(rc_path_join(arena, folder, bench ? bench : rc_json_text(item, "scene"), &input, err));
    char *operands[] = {(char *)input};
    options run = *given;
    run.operands = operands;
    run.frames = rc_json_text(item, "frames");
    RC_TRY(rc_arena_printf(arena, &run.output, err, "%s/golden/%s/", folder, rc_json_text(item, "name")));
    const rc_status status = (bench ? &sim_command : &render_command)->run(arena, &run, err);
    if (status >= RC_BAD_INPUT)
        rc_error_append(err,
                        "\nThe starter is written, but lacks goldens; rendercli test --update draws them");
    return status;
}

rc_status starter_write(rc_arena *arena, const options *given, const char **suite, rc_error *err)
{
    const char *folder = given->operands[0], *path;
    RC_TRY(check_folder(arena, folder, err));
    for (const rc_embedded_file *file = rc_embedded_files; file->path; file++)
        if (name_of(file)) {
            RC_TRY(rc_path_join(arena, folder, name_of(file), &path, err));
            RC_TRY(rc_file_create(path, fill, file->text, err));
        }
    rc_json cases;
    RC_TRY(rc_path_join(arena, folder, "suite.json", suite, err));
    RC_TRY(rc_json_read(arena, *suite, &cases, err));
    for (const cJSON *item = rc_json_get(cases.root, "cases")->child; item; item = item->next)
        RC_TRY(draw_goldens(arena, given, item, err));
    return RC_OK;
}
