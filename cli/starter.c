#include "cli/starter.h"

#include "cli/command.h"
#include "cli/console.h"
#include "core/base/embedded.h"
#include "core/base/file.h"
#include "core/base/path.h"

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
    /* Folders come first, as a path through a new one may lead to an old project. */
    const char *inside;
    RC_TRY(rc_path_join(arena, folder, "", &inside, err));
    RC_TRY(rc_make_parents(inside, err));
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

/* Writes all or none, as a part would stand in the way of the next try. */
static rc_status write_files(rc_arena *arena, const char *folder, const rc_embedded_file *file, rc_error *err)
{
    while (file->path && !name_of(file))
        file++;
    if (!file->path)
        return RC_OK;
    const char *path;
    RC_TRY(rc_path_join(arena, folder, name_of(file), &path, err));
    RC_TRY(rc_file_create(path, fill, file->text, err));
    const rc_status status = write_files(arena, folder, file + 1, err);
    if (status != RC_OK)
        remove(path);
    return status;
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
    const char *folder = given->operands[0];
    RC_TRY(check_folder(arena, folder, err));
    console_progress(0); /* a signal then waits until the files are whole */
    RC_TRY(write_files(arena, folder, rc_embedded_files, err));
    rc_json cases;
    RC_TRY(rc_path_join(arena, folder, "suite.json", suite, err));
    RC_TRY(rc_json_read(arena, *suite, &cases, err));
    for (const cJSON *item = rc_json_get(cases.root, "cases")->child; item; item = item->next)
        RC_TRY(draw_goldens(arena, given, item, err));
    return RC_OK;
}
