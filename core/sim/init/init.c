#include "core/sim/init/init.h"

#include "core/base/path.h"
#include "core/sim/init/bench_text.h"
#include "core/sim/init/dependency_scan.h"
#include "core/sim/init/dump_design.h"
#include "core/sim/init/parameters.h"
#include "core/sim/init/pinout.h"
#include "core/sim/init/tuning.h"
#include "core/sim/init/vhdl_scan.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Both are real paths. */
static cJSON *relative_path(const char *folder, const char *path)
{
    rc_text text = {""};
    for (;;) {
        folder += *folder == '/';
        path += *path == '/';
        const size_t length = strcspn(folder, "/");
        if (length == 0)
            break;
        if (!text.text[0] && strcspn(path, "/") == length && strncmp(folder, path, length) == 0)
            path += length;
        else
            rc_text_append(&text, "%s..", text.text[0] ? "/" : "");
        folder += length;
    }
    rc_text_append(&text, "%s%s", text.text[0] && *path ? "/" : "", path);
    return cJSON_CreateString(text.text[0] ? text.text : ".");
}

static void add_paths(cJSON *root, const char *key, const char *folder, const rc_strings *paths)
{
    cJSON *list = paths->count ? cJSON_AddArrayToObject(root, key) : NULL;
    for (size_t i = 0; i < paths->count; i++)
        cJSON_AddItemToArray(list, relative_path(folder, paths->items[i]));
}

static rc_status check_free(const char *path, rc_error *err)
{
    struct stat info;
    return lstat(path, &info) == 0
               ? rc_bad_input(err, "%s: exists already; delete it, or name another folder", path)
               : RC_OK;
}

/* Creates the folder, as only a real one has a real path. */
static rc_status add_files(cJSON *root, const char *folder, const rc_bench *bench, rc_error *err)
{
    char real[PATH_MAX];
    RC_TRY(rc_make_parents(bench->file.path, err));
    RC_TRY(check_free(bench->file.path, err)); /* a path through a new folder may lead to an old one */
    if (!realpath(folder, real))
        return rc_environment_error(err, "%s: cannot write: %s", folder, strerror(errno));
    if (bench->dump)
        cJSON_AddItemToObject(root, "dump", relative_path(real, bench->dump));
    add_paths(root, "sources", real, &bench->sources);
    add_paths(root, "include", real, &bench->include);
    if (bench->directory && strcmp(bench->directory, real) != 0)
        cJSON_AddItemToObject(root, "directory", relative_path(real, bench->directory));
    return RC_OK;
}

static void add_settings(cJSON *root, const rc_design *design, const rc_init_notes *notes)
{
    const rc_bench *bench = &design->bench;
    if (bench->defines->child)
        cJSON_AddItemToObject(root, "defines", cJSON_Duplicate(bench->defines, true));
    if (bench->parameters->child)
        cJSON_AddItemToObject(root, "parameters", cJSON_Duplicate(bench->parameters, true));
    if (design->stubs.count == 0)
        return;
    cJSON_AddItemToObject(root, "stubs", cJSON_Duplicate(bench->stubs, true));
    rc_text names = {""};
    for (const cJSON *stub = bench->stubs->child; stub; stub = stub->next)
        if (!rc_design_has_module(design, stub->valuestring))
            rc_text_append(&names, "%s%s", names.text[0] ? ", " : "", stub->valuestring);
    if (names.text[0])
        rc_note_risky_guess(notes, root,
                            "No source has %s. Each is a stub, which drives nothing; if the picture needs "
                            "one, add its source instead.",
                            names.text);
}

/* `files` gets the design's files, with no `directory` unless the design needs one. */
static rc_status read_design(rc_arena *arena, const rc_init_request *request, rc_bench *files, rc_design *out,
                             rc_error *err)
{
    cJSON *defines, *parameters;
    rc_strings needed = {0};
    RC_TRY(rc_read_defines(arena, &request->defines, &defines, err));
    RC_TRY(rc_read_parameters(arena, &request->parameters, &parameters, err));
    files->defines = defines;
    files->parameters = parameters;
    rc_warn(&request->steps, "looking for the files that the design needs");
    RC_TRY(rc_has_vhdl_file(&request->paths)
               ? rc_scan_vhdl(arena, &request->paths, &request->notes, files, err)
               : rc_scan_dependencies(arena, &request->paths, &request->notes, files, &needed, err));
    out->bench = *files;
    out->bench.file =
        (rc_json){.path = request->top, .root = parameters}; /* for a message about one of them */
    if (!files->directory)
        RC_TRY(rc_path_resolve(arena, files->sources.items[0], ".", &out->bench.directory, err));
    RC_TRY(rc_design_read(arena, request, &needed, out, err));
    files->sources = out->bench.sources;
    return RC_OK;
}

rc_status rc_init_bench(rc_arena *arena, const rc_init_request *request, rc_init_outcome *out, rc_error *err)
{
    struct stat info;
    *out = (rc_init_outcome){0};
    if (!request->dump && !rc_is_identifier(request->top))
        return rc_bad_input(err, "rendercli: --top %.80s: expected a module's name", request->top);
    for (size_t i = 0; i < request->stubs.count; i++)
        if (!rc_is_identifier(request->stubs.items[i]))
            return rc_bad_input(err, "rendercli: --stub %.80s: expected a module's name",
                                request->stubs.items[i]);
    if (!request->folder[0] || (stat(request->folder, &info) == 0 && !S_ISDIR(info.st_mode)))
        return rc_bad_input(err, "%s: is not a folder; name the bench's folder first, then the sources",
                            request->folder);
    RC_TRY(rc_path_join(arena, request->folder, "bench.json", &out->path, err));
    RC_TRY(check_free(out->path, err));

    rc_bench files = {.file.path = out->path, .top = request->top};
    rc_design *design;
    RC_NEW(arena, design, 1, err);
    RC_TRY(request->dump ? rc_design_read_dump(arena, request, design, err)
                         : read_design(arena, request, &files, design, err));
    files.dump = design->bench.dump;
    out->top = design->bench.top;
    out->ports = rc_nets_ports(&design->build.harness.nets);
    if (out->ports.count == 0)
        return rc_bad_input(err, "%s: has no ports; give --top the design, not its testbench", request->top);

    rc_draft draft = {request, out->path, out->ports, .simulator = design->build.simulator};
    RC_TRY(rc_json_create(arena, &draft.root, err));
    cJSON_AddNumberToObject(draft.root, "version", 1);
    cJSON_AddStringToObject(draft.root, "top", out->top);
    RC_TRY(add_files(draft.root, request->folder, &files, err));
    if (!request->dump)
        add_settings(draft.root, design, &request->notes);
    RC_TRY(rc_pinout_guess(arena, design, draft.root, &request->notes, err));
    RC_TRY(rc_tune_bench(arena, &draft, design, err));
    if (draft.simulator == RC_VERILATOR && request->simulator == RC_BOTH_SIMULATORS)
        cJSON_AddStringToObject(draft.root, "simulator", rc_simulator_names[RC_VERILATOR]);
    cJSON_AddNumberToObject(draft.root, "frames", 1);
    out->simulator = draft.simulator;
    out->complete = !rc_has_open_value(draft.root);
    return rc_file_write(out->path, rc_bench_print, draft.root, err);
}
