/* Everything is written to a scratch folder first, and copied only once it is known to overwrite nobody's
 * edits. */
#include "core/export/export.h"

#include "core/base/checksum.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/export/hdl_core.h"
#include "core/export/testbench.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define RECORD ".exported" /* a line for each file written: its hash and its name */

enum { MAX_FILE_SIZE = 1 << 30 };

typedef struct exported {
    const char *name, *path, *text;
} exported;

typedef RC_LIST(exported) file_list;

static rc_status extend_readme(rc_arena *arena, const char *folder, const char *commands, rc_error *err)
{
    const char *path, *text;
    RC_TRY(rc_path_join(arena, folder, "README.md", &path, err));
    RC_TRY(rc_file_read_text(arena, path, MAX_FILE_SIZE, &text, err));
    RC_TRY(rc_arena_printf(arena, &text, err,
                           "%s\nWith Icarus Verilog alone, these commands in this folder write the frames as "
                           "`frame_0000.ppm` and on.\nAdd `+frames=1` to the second to stop after one.\n\n%s",
                           text, commands));
    return rc_file_write(path, rc_fill_with_text, text, err);
}

static rc_status make_files(rc_arena *arena, const rc_scene *scene, const char *folder, const char **commands,
                            rc_error *err)
{
    int *frames;
    RC_NEW(arena, frames, scene->frames, err);
    for (int i = 0; i < scene->frames; i++)
        frames[i] = i;
    RC_TRY(rc_hdl_core_write(scene, frames, scene->frames, folder, err));
    RC_TRY(rc_hdl_core_write_readme(scene, folder, err));

    const char *path, *sources = "";
    rc_bench bench;
    RC_TRY(rc_path_join(arena, folder, "bench.json", &path, err));
    RC_TRY(rc_bench_load(arena, path, &bench, err));
    RC_TRY(rc_scratch_write(folder, "testbench.sv", rc_testbench_write, &bench, err));
    for (const cJSON *item = rc_json_get(bench.file.root, "sources")->child; item; item = item->next)
        RC_TRY(rc_arena_printf(arena, &sources, err, "%s%s\n", sources, item->valuestring));
    RC_TRY(rc_scratch_write(folder, "sources.txt", rc_fill_with_text, sources, err));
    *commands = "    iverilog -g2012 -o sim.vvp -c sources.txt testbench.sv\n"
                "    vvp -n sim.vvp\n";
    return extend_readme(arena, folder, *commands, err);
}

static void close_folder(void *listing)
{
    closedir(listing);
}

/* `prefix` is the part of each name between the top of the export and `folder`. */
static rc_status collect(rc_arena *arena, const char *folder, const char *prefix, file_list *out,
                         rc_error *err)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return rc_environment_error(err, "%s: cannot read: %s", folder, strerror(errno));
    RC_TRY(rc_arena_defer(arena, close_folder, listing, err));
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        const char *path;
        exported file = {0};
        RC_TRY(rc_path_join(arena, folder, entry->d_name, &path, err));
        const bool nested = rc_path_is_folder(path);
        RC_TRY(rc_arena_printf(arena, &file.name, err, "%s%s%s", prefix, entry->d_name, nested ? "/" : ""));
        RC_TRY(nested ? collect(arena, path, file.name, out, err)
                      : rc_file_read_text(arena, path, MAX_FILE_SIZE, &file.text, err));
        if (!nested)
            RC_PUSH(arena, *out, file, err);
    }
    return RC_OK;
}

static rc_status record_line(rc_arena *arena, const char *name, const char *text, const char **out,
                             rc_error *err)
{
    rc_checksum sum = {0};
    rc_checksum_add(&sum, text, strlen(text));
    return rc_arena_printf(arena, out, err, "%016" PRIx64 "%016" PRIx64 " %s\n", sum.high, sum.low, name);
}

/* The line as version 1 wrote it: 64-bit FNV-1a of the text and its NUL. */
static rc_status version_1_record_line(rc_arena *arena, const char *name, const char *text, const char **out,
                                       rc_error *err)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    do
        hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
    while (*text++);
    return rc_arena_printf(arena, out, err, "%016" PRIx64 " %s\n", hash, name);
}

/* Refuses to overwrite a file that is neither what it would become nor what the record says it was. */
static rc_status guard(rc_arena *arena, const exported *file, const char *record, rc_error *err)
{
    const char *text, *line, *version_1_line;
    if (access(file->path, F_OK) != 0)
        return RC_OK;
    RC_TRY(rc_file_read_text(arena, file->path, MAX_FILE_SIZE, &text, err));
    RC_TRY(record_line(arena, file->name, text, &line, err));
    RC_TRY(version_1_record_line(arena, file->name, text, &version_1_line, err));
    if (strcmp(text, file->text) == 0 || strstr(record, line) || strstr(record, version_1_line))
        return RC_OK;
    return rc_bad_input(
        err,
        "%s: was edited, or is not from an export, so nothing was written; move or delete it, "
        "or export to another folder",
        file->path);
}

rc_status rc_export(rc_arena *arena, const rc_scene *scene, const char *folder, const char **commands,
                    rc_error *err)
{
    const char *scratch, *record_path, *before = "", *after = "";
    file_list files = {0};
    RC_TRY(rc_scratch_create(arena, &scratch, err));
    RC_TRY(make_files(arena, scene, scratch, commands, err));
    RC_TRY(collect(arena, scratch, "", &files, err));

    RC_TRY(rc_path_join(arena, folder, RECORD, &record_path, err));
    RC_TRY(rc_make_parents(record_path, err));
    if (access(record_path, F_OK) == 0)
        RC_TRY(rc_file_read_text(arena, record_path, MAX_FILE_SIZE, &before, err));
    for (size_t i = 0; i < files.count; i++) {
        exported *file = &files.items[i];
        const char *line;
        RC_TRY(rc_path_join(arena, folder, file->name, &file->path, err));
        RC_TRY(rc_input_files_guard(scene->files, file->path, err));
        RC_TRY(guard(arena, file, before, err));
        RC_TRY(record_line(arena, file->name, file->text, &line, err));
        RC_TRY(rc_arena_printf(arena, &after, err, "%s%s", after, line));
    }
    for (size_t i = 0; i < files.count; i++)
        RC_TRY(rc_file_create(files.items[i].path, rc_fill_with_text, files.items[i].text, err));
    return rc_file_write(record_path, rc_fill_with_text, after, err);
}
