#include "core/sim/init/init.h"

#include "core/base/path.h"
#include "core/sim/init/dependency_scan.h"
#include "core/sim/init/pinout.h"
#include "core/sim/init/tuning.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { COLUMNS = 110 };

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

static rc_status read_defines(rc_arena *arena, const rc_strings *given, cJSON **out, rc_error *err)
{
    RC_TRY(rc_json_create(arena, out, err));
    for (size_t i = 0; i < given->count; i++) {
        const char *text = given->items[i], *equals = strchrnul(text, '='), *name;
        RC_TRY(rc_arena_printf(arena, &name, err, "%.*s", (int)(equals - text), text));
        if (!rc_is_identifier(name) || strpbrk(text, "\r\n"))
            return rc_bad_input(err, "rendercli: --define %.80s: expected NAME or NAME=VALUE", text);
        cJSON_DeleteItemFromObjectCaseSensitive(*out, name);
        cJSON_AddItemToObject(*out, name, *equals ? cJSON_CreateString(equals + 1) : cJSON_CreateNumber(1));
    }
    return RC_OK;
}

/* Writes a value that holds no objects, with a space after each comma of a list. */
static void format_value(const cJSON *value, rc_text *out)
{
    if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item; item = item->next) {
            rc_text_append(out, item == value->child ? "[" : ", ");
            format_value(item, out);
        }
        rc_text_append(out, "]");
        return;
    }
    char *text = cJSON_PrintUnformatted(value);
    rc_text_append(out, "%s", text ? text : "null");
    cJSON_free(text);
}

static void print_filled(FILE *file, const cJSON *group, int indent)
{
    const bool named = cJSON_IsObject(group);
    int column = indent + fprintf(file, named ? "{" : "[");
    for (const cJSON *item = group->child; item; item = item->next) {
        rc_text text = {""};
        if (named)
            rc_text_append(&text, "\"%s\": ", item->string);
        format_value(item, &text);
        if (item != group->child && column + (int)strlen(text.text) + 4 > COLUMNS)
            column = fprintf(file, ",\n%*s", indent + 1, "") - 2;
        else if (item != group->child)
            column += fprintf(file, ", ");
        column += fprintf(file, "%s", text.text);
    }
    fputc(named ? '}' : ']', file);
}

/* A key a line, as a person would write it. */
static rc_status print_bench(FILE *file, const void *root, rc_error *err)
{
    (void)err;
    fputs("{\n", file);
    for (const cJSON *item = ((const cJSON *)root)->child; item; item = item->next) {
        const int indent = fprintf(file, "  \"%s\": ", item->string);
        if (item->child) {
            print_filled(file, item, indent);
        } else {
            rc_text text = {""};
            format_value(item, &text);
            fputs(text.text, file);
        }
        fputs(item->next ? ",\n" : "\n}\n", file);
    }
    return RC_OK;
}

/* A wildcard often brings in testbenches and other top levels, which need not compile together. */
static rc_status compile(rc_arena *arena, const rc_init_request *request, rc_bench *bench,
                         const rc_strings *needed, rc_init_outcome *out, rc_error *err)
{
    rc_warn(&request->steps, "reading the ports with %s", rc_simulator_names[out->simulator]);
    const rc_status status =
        rc_build_read_ports(arena, bench, out->simulator, &request->progress, &out->ports, err);
    if (status == RC_OK || needed->count == 0 || needed->count == bench->sources.count)
        return status;
    rc_bench fewer = *bench;
    fewer.sources = *needed;
    RC_TRY(rc_build_read_ports(arena, &fewer, out->simulator, &request->progress, &out->ports, err));
    rc_warn(&request->notes, "The files do not compile together, so those that %s does not use are left out.",
            request->top);
    *bench = fewer;
    return RC_OK;
}

static rc_status read_ports(rc_arena *arena, const rc_init_request *request, rc_bench *bench,
                            const rc_strings *needed, rc_init_outcome *out, rc_error *err)
{
    out->simulator = request->simulator == RC_VERILATOR ? RC_VERILATOR : RC_ICARUS;
    const rc_status status = compile(arena, request, bench, needed, out, err);
    if (status == RC_OK || request->simulator != RC_BOTH_SIMULATORS)
        return status;
    rc_error other;
    out->simulator = RC_VERILATOR;
    if (compile(arena, request, bench, needed, out, &other) != RC_OK) {
        if (strcmp(other.message, err->message) != 0 && !rc_progress_cancelled(&request->progress))
            rc_error_append(err, "\n%s", other.message);
        return status;
    }
    rc_warn(&request->notes, "Verilator accepts the design, but Icarus did not: %s", err->message);
    return RC_OK;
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
    add_paths(root, "sources", real, &bench->sources);
    add_paths(root, "include", real, &bench->include);
    if (bench->directory && strcmp(bench->directory, real) != 0)
        cJSON_AddItemToObject(root, "directory", relative_path(real, bench->directory));
    return RC_OK;
}

rc_status rc_init_bench(rc_arena *arena, const rc_init_request *request, rc_init_outcome *out, rc_error *err)
{
    struct stat info;
    *out = (rc_init_outcome){0};
    if (!rc_is_identifier(request->top))
        return rc_bad_input(err, "rendercli: --top %.80s: expected a module's name", request->top);
    if (!request->folder[0] || (stat(request->folder, &info) == 0 && !S_ISDIR(info.st_mode)))
        return rc_bad_input(err, "%s: is not a folder; name the bench's folder first, then the sources",
                            request->folder);
    RC_TRY(rc_path_join(arena, request->folder, "bench.json", &out->path, err));
    RC_TRY(check_free(out->path, err));

    cJSON *root, *defines, *none;
    RC_TRY(read_defines(arena, &request->defines, &defines, err));
    RC_TRY(rc_json_create(arena, &none, err));
    rc_bench bench = {.file.path = out->path, .top = request->top, .defines = defines, .parameters = none};
    rc_strings needed = {0};
    rc_warn(&request->steps, "looking for the files that the design needs");
    RC_TRY(rc_scan_dependencies(arena, &request->paths, &request->notes, &bench, &needed, err));
    rc_bench probed = bench;
    probed.file.path = request->top;
    if (!probed.directory)
        RC_TRY(rc_path_resolve(arena, bench.sources.items[0], ".", &probed.directory, err));
    RC_TRY(read_ports(arena, request, &probed, &needed, out, err));
    bench.sources = probed.sources;
    if (out->ports.count == 0)
        return rc_bad_input(err, "%s: has no ports; give --top the design, not its testbench", request->top);

    RC_TRY(rc_json_create(arena, &root, err));
    cJSON_AddNumberToObject(root, "version", 1);
    cJSON_AddStringToObject(root, "top", request->top);
    RC_TRY(add_files(root, request->folder, &bench, err));
    if (defines->child)
        cJSON_AddItemToObject(root, "defines", cJSON_Duplicate(defines, true));
    RC_TRY(rc_pinout_guess(arena, &out->ports, root, &request->notes, &out->complete, err));
    if (out->complete)
        RC_TRY(rc_tune_bench(request, root, out, err));
    cJSON_AddNumberToObject(root, "frames", 1);
    return rc_file_write(out->path, print_bench, root, err);
}
