#include "core/capture/simulator/build.h"

#include "core/base/path.h"
#include "core/base/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { QUOTED_LINES = 10, QUOTED_COLUMNS = 300, MAX_SOURCE_SIZE = 1 << 30 };

const char *const rc_simulator_names[] = {"icarus", "verilator", "both", NULL};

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
    if (!ending[0])
        return rc_scratch_link(build->scratch, name, target, err);
    /* A source is copied, as Icarus overlooks a module that follows a byte order mark. */
    const char *text;
    RC_TRY(rc_file_read_text(build->arena, target, MAX_SOURCE_SIZE, &text, err));
    return rc_scratch_write(build->scratch, name, rc_fill_with_text, text, err);
}

static rc_status add_folder(rc_build *build, const char *folder, rc_error *err)
{
    for (size_t i = 0; i < build->targets.count; i++)
        if (strcmp(build->targets.items[i], folder) == 0)
            return RC_OK;
    return add_link(build, folder, "-I", "", err);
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

static rc_status link_design(rc_build *build, const rc_bench *bench, rc_error *err)
{
    for (size_t i = 0; i < bench->include.count; i++)
        RC_TRY(add_folder(build, bench->include.items[i], err));
    for (size_t i = 0; i < bench->sources.count; i++) {
        const char *folder;
        RC_TRY(rc_path_resolve(build->arena, bench->sources.items[i], ".", &folder, err));
        RC_TRY(add_folder(build, folder, err));
    }
    RC_TRY(add_folder(build, bench->directory, err));
    for (const cJSON *item = bench->defines->child; item; item = item->next)
        RC_TRY(add_define(build, item, err));
    for (size_t i = 0; i < bench->sources.count; i++) {
        const char *source = bench->sources.items[i];
        RC_TRY(add_link(build, source, "", rc_path_ends_with(source, ".sv") ? ".sv" : ".v", err));
    }
    return RC_OK;
}

rc_status rc_build_create(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                          const rc_progress *progress, rc_build *out, rc_error *err)
{
    *out = (rc_build){.arena = arena, .simulator = simulator, .progress = progress, .harness.bench = bench};
    RC_TRY(rc_scratch_create(arena, &out->scratch, err));
    RC_TRY(link_design(out, bench, err));
    return simulator == RC_ICARUS ? rc_icarus_build(out, err) : rc_verilator_build(out, err);
}

rc_status rc_build_read_ports(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                              const rc_progress *progress, rc_ports *out, rc_error *err)
{
    rc_build build = {.arena = arena,
                      .simulator = simulator,
                      .progress = progress,
                      .harness.bench = bench,
                      .ports_only = true};
    RC_TRY(rc_scratch_create(arena, &build.scratch, err));
    RC_TRY(link_design(&build, bench, err));
    RC_TRY(simulator == RC_ICARUS ? rc_icarus_build(&build, err) : rc_verilator_build(&build, err));
    *out = build.harness.ports;
    return RC_OK;
}

/* Appends a character, or the target of the link that `text` starts with. Returns what follows. */
static const char *quote_next(const rc_build *build, const char *text, rc_error *err)
{
    for (size_t i = 0; i < build->links.count; i++) {
        const size_t length = strlen(build->links.items[i]);
        if (strncmp(text, build->links.items[i], length) == 0) {
            rc_error_append(err, "%s", build->targets.items[i]);
            return text + length;
        }
    }
    rc_error_append(err, "%c", *text);
    return text + 1;
}

void rc_build_quote(const rc_build *build, const char *printed, rc_error *err)
{
    for (int line = 0; line < QUOTED_LINES && *(printed += strspn(printed, "\n")); line++) {
        const char *start = printed, *end = strchrnul(printed, '\n');
        rc_error_append(err, "\n  ");
        while (printed < end && printed - start < QUOTED_COLUMNS)
            printed = quote_next(build, printed, err);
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

rc_status rc_build_compile(const rc_build *build, const char *const *command, const char **printed,
                           rc_error *err)
{
    rc_strings argv = {0};
    for (const char *const *word = command; *word; word++)
        RC_PUSH(build->arena, argv, *word, err);
    for (size_t i = 0; i < build->design.count; i++)
        RC_PUSH(build->arena, argv, build->design.items[i], err);
    RC_PUSH(build->arena, argv, NULL, err);

    bool succeeded;
    RC_TRY(rc_process_run(build->arena,
                          &(rc_launch){argv.items, build->scratch, build->scratch, build->advice},
                          build->progress, printed, &succeeded, err));
    RC_TRY(rc_scratch_check_room(build->scratch, succeeded ? "" : *printed, err));
    if (succeeded)
        return RC_OK;
    rc_error_set(err, "%s: the design does not compile with %s:", build->harness.bench->file.path,
                 command[0]);
    rc_build_quote(build, first_error(*printed), err);
    return RC_ENVIRONMENT_ERROR;
}
