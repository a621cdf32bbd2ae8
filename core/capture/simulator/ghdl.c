/* GHDL imports the files in any order, and then analyses only the units that the top needs. A design is taken
 * as VHDL-2008 if it compiles as that, and otherwise as VHDL-93. */
#include "core/capture/simulator/ghdl.h"

#include "core/base/embedded.h"
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/ghdl_generics.h"
#include "core/capture/simulator/ghdl_harness.h"
#include "core/capture/simulator/ghdl_names.h"
#include "core/capture/simulator/ghdl_netlist.h"
#include "core/capture/simulator/ghdl_sources.h"
#include "core/capture/simulator/ghdl_taps.h"
#include "core/capture/simulator/ghdl_warnings.h"
#include "core/capture/vhdl/connections.h"
#include "core/capture/vhdl/edits.h"

#include <string.h>
#include <unistd.h>

/* One pass of the compiler, into a folder of its own. */
typedef struct compilation {
    rc_build *build;
    const char *folder;
    rc_text errors;
    rc_error *err;
} compilation;

static const char *library_of(const rc_vhdl_file *file)
{
    return file->library ? file->library : RC_VHDL_LIBRARY;
}

static rc_status add_word(const compilation *c, rc_strings *argv, const char *start, const char *end)
{
    const char *word;
    RC_TRY(rc_arena_printf(c->build->arena, &word, c->err, "%s%s", start, end));
    RC_PUSH(c->build->arena, *argv, word, c->err);
    return RC_OK;
}

/* Other people's designs are simulated, not linted. */
static rc_status start_command(const compilation *c, const char *command, const char *library,
                               rc_strings *argv)
{
    const char *const words[] = {rc_build_program("GHDL", "ghdl"),
                                 command,
                                 c->build->vhdl->is_2008 ? "--std=08" : "--std=93c",
                                 "-frelaxed",
                                 "-fsynopsys",
                                 "-fexplicit"};
    *argv = (rc_strings){0};
    for (size_t i = 0; i < RC_COUNT(words); i++)
        RC_PUSH(c->build->arena, *argv, words[i], c->err);
    RC_TRY(add_word(c, argv, "--workdir=", c->folder));
    RC_TRY(add_word(c, argv, "-P", c->folder));
    return add_word(c, argv, "--work=", library);
}

/* Leaves out the dump, warnings with the lines that they quote, and the marks under such lines. */
static void quote_errors(const rc_build *build, const char *printed, rc_text *out)
{
    rc_text kept = {""};
    bool in_warning = false;
    for (const char *end; *printed; printed = end + (*end == '\n')) {
        end = strchrnul(printed, '\n');
        const size_t length = (size_t)(end - printed);
        const char *start = printed + strspn(printed, " \t");
        if (strncmp(printed, build->scratch, strlen(build->scratch)) == 0 ||
            memmem(printed, length, ":error:", 7))
            in_warning = memmem(printed, length, ":warning:", 9) || memmem(printed, length, ":note:", 6);
        if (!in_warning && *start != '^' && strncmp(start, "ghdl_rtik_", 10) != 0 &&
            strncmp(start, "filename: ", 10) != 0)
            rc_text_append(&kept, "%.*s\n", (int)RC_MIN(length, 400), printed);
    }
    rc_build_quote(build, kept.text, out);
}

static rc_status run(compilation *c, rc_strings *argv, const char *directory, const char **printed,
                     bool *succeeded)
{
    const rc_build *build = c->build;
    RC_PUSH(build->arena, *argv, NULL, c->err);
    RC_TRY(rc_process_run(build->arena,
                          &(rc_launch){argv->items, directory, build->scratch, .advice = build->advice},
                          build->progress, printed, succeeded, c->err));
    return rc_scratch_check_room(build->scratch, *succeeded ? "" : *printed, c->err);
}

/* Does nothing after a step that had errors. */
static rc_status run_step(compilation *c, rc_strings *argv)
{
    const char *printed;
    bool succeeded;
    if (c->errors.text[0])
        return RC_OK;
    RC_TRY(run(c, argv, c->folder, &printed, &succeeded));
    if (!succeeded)
        quote_errors(c->build, printed, &c->errors);
    if (!succeeded && !c->errors.text[0])
        rc_text_append(&c->errors, " it fails, and prints nothing");
    return RC_OK;
}

static rc_status import_libraries(compilation *c)
{
    const rc_vhdl_outline *outline = &c->build->vhdl->outline;
    rc_strings argv = {0};
    for (size_t i = 0; i < outline->files.count; i++) {
        const rc_vhdl_file *file = &outline->files.items[i];
        const char *copy = c->build->links.items[i];
        if (i == 0 || file->library != file[-1].library)
            RC_TRY(start_command(c, "-i", library_of(file), &argv));
        RC_TRY(rc_scratch_write(c->build->scratch, rc_path_name(copy), rc_vhdl_write_copy, file, c->err));
        RC_PUSH(c->build->arena, argv, copy, c->err);
        if (i + 1 == outline->files.count || file->library != file[1].library)
            RC_TRY(run_step(c, &argv));
    }
    return RC_OK;
}

static rc_status import_own_file(compilation *c, const char *library, const char *name, rc_file_filler *write,
                                 const void *content)
{
    rc_strings argv;
    const char *path;
    RC_TRY(rc_scratch_write(c->build->scratch, name, write, content, c->err));
    RC_TRY(rc_path_join(c->build->arena, c->build->scratch, name, &path, c->err));
    RC_TRY(start_command(c, "-i", library, &argv));
    RC_PUSH(c->build->arena, argv, path, c->err);
    return run_step(c, &argv);
}

static rc_status import_embedded(compilation *c, const char *path)
{
    return import_own_file(c, RC_GHDL_LIBRARY, rc_path_name(path), rc_fill_with_text, rc_embedded_text(path));
}

/* The design's faults go to `c->errors`. */
static rc_status compile(compilation *c, bool is_probe)
{
    rc_build *build = c->build;
    const char *library = library_of(build->vhdl->entity->file);
    RC_TRY(
        rc_arena_printf(build->arena, &c->folder, c->err, "%s/pass%d/", build->scratch, build->pass_count++));
    RC_TRY(rc_make_parents(c->folder, c->err));
    RC_TRY(import_libraries(c));
    RC_TRY(import_embedded(c, "core/capture/simulator/ghdl_values.vhd"));
    if (!is_probe) {
        RC_TRY(import_embedded(c, "core/capture/simulator/ghdl_driver.vhd"));
        RC_TRY(import_own_file(c, RC_GHDL_LIBRARY, "settings.vhd", rc_ghdl_write_settings, build));
    }
    RC_TRY(import_own_file(c, library, "harness.vhd", is_probe ? rc_ghdl_write_probe : rc_ghdl_write_harness,
                           build));
    rc_strings argv;
    RC_TRY(start_command(c, "-m", library, &argv));
    RC_PUSH(build->arena, argv, RC_GHDL_HARNESS, c->err);
    return run_step(c, &argv);
}

/* The mcode back end compiles in memory at each run. The others have made a program. */
static rc_status start_run_command(const compilation *c, rc_strings *argv)
{
    rc_arena *arena = c->build->arena;
    *argv = (rc_strings){0};
    RC_TRY(add_word(c, argv, c->folder, RC_GHDL_HARNESS));
    if (access(argv->items[0], X_OK) != 0) {
        RC_TRY(start_command(c, "-r", library_of(c->build->vhdl->entity->file), argv));
        RC_PUSH(arena, *argv, "-fno-caret-diagnostics", c->err);
        RC_PUSH(arena, *argv, RC_GHDL_HARNESS, c->err);
    }
    RC_PUSH(arena, *argv, "--assert-level=failure", c->err);
    /* A function that fills a ROM has a large variable. */
    RC_PUSH(arena, *argv, "--max-stack-alloc=0", c->err);
    return RC_OK;
}

static rc_status list_stubs(const rc_build *build, rc_strings *out, rc_error *err)
{
    const cJSON *stub;
    cJSON_ArrayForEach (stub, build->harness.bench->stubs)
        RC_PUSH(build->arena, *out, stub->valuestring, err);
    return RC_OK;
}

static void suggest_stubs(const rc_strings *missing, rc_error *err)
{
    rc_text names = {""};
    for (size_t i = 0; i < missing->count; i++) {
        rc_text name = {""};
        rc_text_append(&name, "\"%s\"", missing->items[i]);
        if (!strstr(names.text, name.text))
            rc_text_append(&names, "%s%s", i ? ", " : "", name.text);
    }
    rc_build_suggest_stubs(names.text, err);
}

static rc_status refuse(rc_build *build, const char *errors, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    rc_strings stubs = {0}, missing;
    RC_TRY(list_stubs(build, &stubs, err));
    RC_TRY(rc_vhdl_missing_modules(build->arena, &build->vhdl->outline, bench->top, &stubs, &missing, err));
    build->refused = true;
    rc_error_set(err, "%s: the design does not compile with ghdl:%.3000s", bench->file.path, errors);
    rc_ghdl_name_bad_generic(build, errors, err);
    suggest_stubs(&missing, err);
    for (size_t i = 0; i < build->missing_packages.count; i++)
        rc_error_append(err, "\nno source has the package %s", build->missing_packages.items[i]);
    return RC_ENVIRONMENT_ERROR;
}

static rc_status compile_probe(compilation *c)
{
    rc_build *build = c->build;
    build->vhdl->is_2008 = true;
    RC_TRY(compile(c, true));
    if (!c->errors.text[0])
        return RC_OK;
    rc_text errors = c->errors;
    RC_TRY(rc_arena_printf(build->arena, &build->errors_as_2008, c->err, "%s", errors.text));
    build->vhdl->is_2008 = false;
    c->errors.text[0] = 0;
    RC_TRY(compile(c, true));
    if (!c->errors.text[0])
        return RC_OK;
    if (strcmp(errors.text, c->errors.text) != 0 && !strstr(c->errors.text, "--std=08"))
        rc_text_append(&errors, "\nthat is as VHDL-2008; as VHDL-93:%s", c->errors.text);
    return refuse(build, errors.text, c->err);
}

static rc_status run_probe(compilation *c)
{
    rc_build *build = c->build;
    const rc_bench *bench = build->harness.bench;
    rc_strings argv, unbound = {0};
    const char *printed;
    bool succeeded;
    RC_TRY(start_run_command(c, &argv));
    RC_PUSH(build->arena, argv, "--dump-rti", c->err);
    RC_TRY(run(c, &argv, bench->directory, &printed, &succeeded));
    if (!strstr(printed, "@rendercli end")) {
        quote_errors(build, printed, &c->errors);
        rc_error_set(c->err, "%s: GHDL cannot elaborate the design:%s", bench->file.path, c->errors.text);
        rc_ghdl_name_bad_generic(build, c->errors.text, c->err);
        if (strstr(printed, "cannot open file"))
            rc_error_append(c->err, "\npaths start in %s, which \"directory\" sets", bench->directory);
        return RC_ENVIRONMENT_ERROR;
    }
    RC_TRY(rc_ghdl_read_netlist(build, printed, &unbound, c->err));
    if (unbound.count == 0)
        return RC_OK;
    /* GHDL would run it, with that component's outputs left at 'U'. */
    build->refused = true;
    rc_error_set(c->err, "%s: a component of the design has no entity", bench->file.path);
    suggest_stubs(&unbound, c->err);
    return RC_ENVIRONMENT_ERROR;
}

rc_status rc_ghdl_read_ports(rc_build *build, rc_error *err)
{
    compilation probe = {build, .err = err};
    build->advice = "install GHDL (Debian: apt install ghdl), or name it in GHDL";
    build->harness.nets.top = build->harness.bench->top;
    build->harness.nets.ignores_case = true;
    RC_TRY(rc_scratch_create(build->arena, &build->scratch, err));
    RC_TRY(rc_ghdl_read_sources(build, err));
    RC_TRY(compile_probe(&probe));
    RC_TRY(run_probe(&probe));
    rc_ghdl_warn_of_design(build);
    RC_TRY(rc_vhdl_connect(build->arena, build->vhdl, err));
    return rc_vhdl_find_clocks(build->arena, build->vhdl, &build->clock_inputs, &build->undriven_clocks, err);
}

rc_status rc_ghdl_build(rc_build *build, rc_error *err)
{
    compilation c = {build, .err = err};
    rc_strings argv;
    RC_TRY(rc_ghdl_insert_taps(build, err));
    rc_ghdl_warn_of_defaults(build);
    RC_TRY(compile(&c, false));
    if (c.errors.text[0])
        return refuse(build, c.errors.text, err);
    RC_TRY(start_run_command(&c, &argv));
    RC_PUSH(build->arena, argv, "--unbuffered", err); /* so that messages come before later records */
    if (build->harness.bench->trace)
        RC_PUSH(build->arena, argv, build->harness.bench->trace, err);
    memcpy((void *)build->argv, (const void *)argv.items, argv.count * sizeof *argv.items);
    return RC_OK;
}
