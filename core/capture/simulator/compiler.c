#include "core/capture/simulator/compiler.h"

#include "core/base/dependencies.h"
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/verilog/outline.h"
#include "core/capture/verilog/stubs.h"

#include <stdlib.h>
#include <string.h>

enum { QUOTED_LINES = 10, QUOTED_COLUMNS = 300, MAX_SOURCE_SIZE = 1 << 30 };

/* Failures of Verilator's C++ build that are not the design's fault. */
static const struct {
    const char *complaint, *cure;
} MISSING_TOOLS[] = {
    {"lz4.h: No such file",
     "LZ4 for an FST waveform (Debian: apt install liblz4-dev; conda: lz4-c); a .vcd needs nothing"},
    {"zlib.h: No such file",
     "zlib for an FST waveform (Debian: apt install zlib1g-dev; conda: zlib); a .vcd needs nothing"},
    {"++: No such file", "a C++ compiler on the PATH (Debian: apt install g++)"},
    {"++: not found", "a C++ compiler on the PATH (Debian: apt install g++)"},
};

const char *rc_build_program(const char *variable, const char *usual)
{
    const char *named = getenv(variable);
    return named && named[0] ? named : usual;
}

static rc_status add_link(rc_build *build, const char *target, const char *flag, const char *ending,
                          rc_error *err)
{
    const char *argument;
    RC_TRY(
        rc_arena_printf(build->arena, &argument, err, "%sinput_%04zu%s", flag, build->links.count, ending));
    const char *name = argument + strlen(flag);
    RC_PUSH(build->arena, build->design, argument, err);
    RC_PUSH(build->arena, build->links, name, err);
    RC_PUSH(build->arena, build->targets, target, err);
    return RC_OK;
}

/* `text` is NULL for the file's own. It is copied even so, as Icarus overlooks a module that follows a byte
 * order mark. */
static rc_status add_source(rc_build *build, const char *path, const char *text, rc_error *err)
{
    RC_TRY(add_link(build, path, "", rc_path_ends_with(path, ".sv") ? ".sv" : ".v", err));
    if (!text)
        RC_TRY(rc_file_read_text(build->arena, path, MAX_SOURCE_SIZE, &text, err));
    return rc_scratch_write(build->scratch, build->links.items[build->links.count - 1], rc_fill_with_text,
                            text, err);
}

static rc_status add_folder(rc_build *build, const char *folder, rc_error *err)
{
    /* It is kept with a slash at its end, so that a name can follow. */
    if (strcmp(rc_path_name(folder), ".") == 0)
        RC_TRY(rc_arena_printf(build->arena, &folder, err, "%.*s", (int)strlen(folder) - 1, folder));
    RC_TRY(rc_path_join(build->arena, folder[0] ? folder : ".", "", &folder, err));
    for (size_t i = 0; i < build->targets.count; i++)
        if (strcmp(build->targets.items[i], folder) == 0)
            return RC_OK;
    RC_TRY(add_link(build, folder, "-I", "", err));
    return rc_scratch_link(build->scratch, build->links.items[build->links.count - 1], folder, err);
}

static rc_status add_define(rc_build *build, const cJSON *item, rc_error *err)
{
    const char *argument;
    RC_TRY(
        cJSON_IsString(item)
            ? rc_arena_printf(build->arena, &argument, err, "-D%s=%s", item->string, item->valuestring)
            : rc_arena_printf(build->arena, &argument, err, "-D%s=%.17g", item->string, item->valuedouble));
    RC_PUSH(build->arena, build->design, argument, err);
    return RC_OK;
}

static const char *edited_text(const rc_stubs *stubs, const char *source)
{
    for (size_t i = 0; i < stubs->files.count; i++)
        if (!stubs->files.items[i].copy && stubs->files.items[i].path == source)
            return stubs->files.items[i].text;
    return NULL;
}

/* An included file, or one that Verilator would have found by its module's name. The compiler will report
 * only the copy as read. */
static rc_status add_edited_file(rc_build *build, const rc_edited_file *file, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    for (size_t i = 0; i < bench->sources.count; i++)
        if (file->path == bench->sources.items[i])
            return RC_OK;
    if (bench->files)
        RC_TRY(rc_input_files_add(bench->files, file->path, err));
    if (!file->copy)
        return add_source(build, file->path, file->text, err);
    RC_PUSH(build->arena, build->links, file->copy, err);
    RC_PUSH(build->arena, build->targets, file->path, err);
    return rc_scratch_write(build->scratch, file->copy, rc_fill_with_text, file->text, err);
}

static rc_status link_design(rc_build *build, const rc_bench *bench, rc_error *err)
{
    rc_strings folders;
    RC_TRY(rc_include_folders(build->arena, bench, &folders, err));
    for (size_t i = 0; i < folders.count; i++)
        RC_TRY(add_folder(build, folders.items[i], err));
    for (const cJSON *item = bench->defines->child; item; item = item->next)
        RC_TRY(add_define(build, item, err));
    rc_stubs stubs;
    RC_TRY(
        rc_stubs_create(build->arena, bench, build->simulator == RC_VERILATOR, build->warnings, &stubs, err));
    for (size_t i = 0; i < bench->sources.count; i++)
        RC_TRY(add_source(build, bench->sources.items[i], edited_text(&stubs, bench->sources.items[i]), err));
    for (size_t i = 0; i < stubs.files.count; i++)
        RC_TRY(add_edited_file(build, &stubs.files.items[i], err));
    return stubs.generated ? add_source(build, "(stubs)", stubs.generated, err) : RC_OK;
}

static bool has_other_content(const char *path, const char *other)
{
    rc_arena arena = {0};
    rc_bytes a, b;
    rc_error ignored;
    const bool differs = rc_file_read(&arena, other, MAX_SOURCE_SIZE, &b, &ignored) == RC_OK &&
                         rc_file_read(&arena, path, MAX_SOURCE_SIZE, &a, &ignored) == RC_OK &&
                         (a.size != b.size || memcmp(a.data, b.data, a.size) != 0);
    rc_arena_free(&arena);
    return differs;
}

/* A compiler takes the first folder that has the name, even for a source that has its own beside it. */
static rc_status warn_of_hidden_files(const rc_build *build, size_t folder, const char *name, rc_error *err)
{
    const char *used, *hidden;
    RC_TRY(rc_path_resolve(build->arena, build->targets.items[folder], name, &used, err));
    for (size_t i = 0; i < build->links.count; i++) {
        if (!rc_path_is_folder(build->targets.items[i]))
            continue;
        RC_TRY(rc_path_resolve(build->arena, build->targets.items[i], name, &hidden, err));
        if (i != folder && has_other_content(used, hidden))
            rc_warn(build->warnings, "%s: serves the whole design, and hides %s, which differs; rename one",
                    used, hidden);
    }
    return RC_OK;
}

rc_status rc_build_note_file(rc_build *build, const char *name, rc_error *err)
{
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    const char *path = name;
    if (name[0] != '/')
        RC_TRY(rc_path_join(build->arena, build->scratch, name, &path, err));
    for (size_t i = 0; i < build->files.count; i++)
        if (strcmp(build->files.items[i].name, name) == 0)
            return RC_OK;
    char real[PATH_MAX];
    if (!realpath(path, real)) /* such as "<built-in>" */
        return RC_OK;
    RC_PUSH(build->arena, build->files, ((rc_compiled_file){name, path}), err);
    for (size_t i = 0; i < build->links.count; i++) {
        const size_t length = strlen(build->links.items[i]);
        if (strncmp(name, build->links.items[i], length) == 0 && name[length] == '/')
            RC_TRY(warn_of_hidden_files(build, i, name + length + 1, err));
    }
    rc_input_files *inputs = build->harness.bench->files;
    return inputs ? rc_input_files_add(inputs, real, err) : RC_OK;
}

/* A compiler that fails does not say what it read, and none says where it looked in vain. Our own reader
 * does. */
static void note_dependencies(const rc_build *build)
{
    rc_arena arena = {0};
    rc_outline outline;
    rc_outline_read(&arena, build->harness.bench, build->simulator == RC_VERILATOR, &outline,
                    &(rc_error){""});
    rc_arena_free(&arena);
}

rc_status rc_build_prepare(rc_build *build, rc_error *err)
{
    build->harness.nets.top = build->harness.bench->top;
    if (rc_dependencies_are_wanted())
        note_dependencies(build);
    RC_TRY(rc_scratch_create(build->arena, &build->scratch, err));
    return link_design(build, build->harness.bench, err);
}

/* Appends a character, or the target of the link that `text` starts with. Returns what follows. */
static const char *quote_next(const rc_build *build, const char *text, rc_text *out)
{
    for (size_t i = 0; i < build->links.count; i++) {
        const size_t length = strlen(build->links.items[i]);
        if (strncmp(text, build->links.items[i], length) == 0) {
            rc_text_append(out, "%s", build->targets.items[i]);
            return text + length + (text[length] == '/');
        }
    }
    rc_text_append(out, "%c", *text);
    return text + 1;
}

void rc_build_quote(const rc_build *build, const char *printed, rc_text *out)
{
    for (int line = 0; line < QUOTED_LINES && *(printed += strspn(printed, "\n")); line++) {
        const char *start = printed, *end = strchrnul(printed, '\n');
        rc_text_append(out, "\n  ");
        while (printed < end && printed - start < QUOTED_COLUMNS)
            printed = quote_next(build, printed, out);
        printed = end;
    }
}

/* Warnings that come first would crowd the errors out. */
static const char *first_error(const char *printed)
{
    const char *error = strcasestr(printed, "error");
    if (!error || !memmem(printed, (size_t)(error - printed), "arning", 6))
        return printed;
    while (error > printed && error[-1] != '\n')
        error--;
    return error;
}

void rc_build_suggest_stubs(const char *names, rc_error *err)
{
    if (names[0])
        rc_error_append(err,
                        "\nno source defines %s; add the file to \"sources\", or leave a vendor's block "
                        "empty with \"stubs\": [%s]",
                        names, names);
}

/* Icarus and Verilator name one for each instance. */
static void suggest_stubs(const char *printed, rc_error *err)
{
    static const char *const COMPLAINTS[] = {"Unknown module type: ",
                                             "Cannot find file containing module: '"};
    rc_text names = {""};
    for (size_t i = 0; i < RC_COUNT(COMPLAINTS); i++)
        for (const char *at = printed; (at = strstr(at, COMPLAINTS[i]));) {
            at += strlen(COMPLAINTS[i]);
            rc_text name = {""};
            rc_text_append(&name, "\"%.*s\"", (int)rc_identifier_length(at), at);
            if (rc_identifier_length(at) && !strstr(names.text, name.text))
                rc_text_append(&names, "%s%s", names.text[0] ? ", " : "", name.text);
        }
    rc_build_suggest_stubs(names.text, err);
}

rc_status rc_build_run(rc_build *build, const char *const *argv, const char **printed, rc_error *err)
{
    const bool is_verilator = build->simulator == RC_VERILATOR;
    const char *name = is_verilator ? rc_build_program("VERILATOR", "verilator") : argv[0];
    const rc_launch launch = {argv, build->scratch, build->scratch, build->advice,
                              .deep_stack = is_verilator};
    bool succeeded;
    RC_TRY(rc_process_run(build->arena, &launch, build->progress, printed, &succeeded, err));
    RC_TRY(rc_scratch_check_room(build->scratch, succeeded ? "" : *printed, err));
    if (succeeded)
        return RC_OK;
    rc_text quoted = {""};
    rc_build_quote(build, first_error(*printed), &quoted);
    for (size_t i = 0; i < RC_COUNT(MISSING_TOOLS); i++)
        if (strstr(*printed, MISSING_TOOLS[i].complaint))
            return rc_environment_error(err, "%s needs %s:%s", name, MISSING_TOOLS[i].cure, quoted.text);
    build->refused = true;
    rc_error_set(err, "%s: the design does not compile with %s:%s", build->harness.bench->file.path, name,
                 quoted.text);
    suggest_stubs(*printed, err);
    return RC_ENVIRONMENT_ERROR;
}

rc_status rc_build_compile(rc_build *build, const char *const *command, const char **printed, rc_error *err)
{
    rc_strings argv = {0};
    for (const char *const *word = command; *word; word++)
        RC_PUSH(build->arena, argv, *word, err);
    for (size_t i = 0; i < build->design.count; i++)
        RC_PUSH(build->arena, argv, build->design.items[i], err);
    RC_PUSH(build->arena, argv, NULL, err);
    return rc_build_run(build, argv.items, printed, err);
}
