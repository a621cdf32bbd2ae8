#include "core/capture/simulator/verilator_make.h"

#include "core/base/embedded.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/build_cache.h"

#include <string.h>
#include <unistd.h>

#define FOLDER "core/capture/simulator/"
#define PRECOMPILED "verilator_model.hpp.gch"

static const char *const SOURCES[] = {FOLDER "verilator.mk", FOLDER "verilator_driver.cpp",
                                      FOLDER "verilator_first_values.cpp", FOLDER "verilator_model.cpp",
                                      FOLDER "verilator_model.hpp"};

/* Any of the words may be NULL. */
static rc_status run_make(const rc_verilator_make *make, const char *const *words, size_t count,
                          const char **printed, rc_error *err)
{
    rc_build *build = make->build;
    rc_strings argv = {0};
    for (size_t i = 0; i < make->command.count; i++)
        RC_PUSH(build->arena, argv, make->command.items[i], err);
    for (size_t i = 0; i < count; i++)
        if (words[i])
            RC_PUSH(build->arena, argv, words[i], err);
    RC_PUSH(build->arena, argv, NULL, err);
    return rc_build_run(build, argv.items, printed, err);
}

/* Other tools give MAKE to a shell, so it may be such as "make -j8". */
static rc_status add_program(rc_arena *arena, rc_strings *command, rc_error *err)
{
    const char *word;
    for (const char *at = rc_build_program("MAKE", "make"); *(at += strspn(at, " ")); at += strlen(word)) {
        RC_TRY(rc_arena_printf(arena, &word, err, "%.*s", (int)strcspn(at, " "), at));
        RC_PUSH(arena, *command, word, err);
    }
    return RC_OK;
}

rc_status rc_verilator_make_prepare(rc_build *build, bool optimize_runtime, rc_verilator_make *out,
                                    rc_error *err)
{
    *out = (rc_verilator_make){.build = build};
    for (size_t i = 0; i < RC_COUNT(SOURCES); i++) {
        const char *text = rc_embedded_text(SOURCES[i]);
        rc_checksum_add(&out->key, text, strlen(text));
        RC_TRY(rc_scratch_write(build->scratch, rc_path_name(SOURCES[i]), rc_fill_with_text, text, err));
    }
    const char *root, *trace = build->harness.bench->trace, *description;
    RC_TRY(rc_arena_printf(build->arena, &root, err, "VERILATOR_ROOT=%s", build->root));
    const bool fst = trace && strstr(trace, "fst");
    // clang-format off
    const char *const command[] = {
        "-rsf", "verilator.mk", root,
        optimize_runtime ? "RUNTIME_OPT=-O1" : "RUNTIME_OPT=-O0", trace ? "VM_TRACE=1" : "VM_TRACE=0",
        trace && !fst ? "VM_TRACE_VCD=1" : "VM_TRACE_VCD=0", fst ? "VM_TRACE_FST=1" : "VM_TRACE_FST=0",
        build->harness.bench->random_power_up ? "POWER_UP=1" : "POWER_UP=0"};
    // clang-format on
    RC_TRY(add_program(build->arena, &out->command, err));
    for (size_t i = 0; i < RC_COUNT(command); i++)
        RC_PUSH(build->arena, out->command, command[i], err);
    RC_TRY(run_make(out, (const char *[]){"describe"}, 1, &description, err));
    rc_checksum_add(&out->key, description, strlen(description));
    rc_checksum_add(&out->key, build->version, strlen(build->version));
    return RC_OK;
}

static rc_status compile(const rc_verilator_make *make, bool driver, bool header, bool model, rc_error *err)
{
    char jobs[16], units[16];
    snprintf(jobs, sizeof jobs, "-j%d", rc_cpu_count());
    snprintf(units, sizeof units, "JOBS=%d", rc_cpu_count());
    const char *printed, *scratch = make->build->scratch;
    const char *const words[] = {jobs,
                                 units,
                                 header ? "PRECOMPILED=" PRECOMPILED : "PRECOMPILED=",
                                 header ? PRECOMPILED : NULL,
                                 driver ? RC_VERILATOR_DRIVER : NULL,
                                 model ? RC_VERILATOR_MODEL : NULL};
    RC_TRY(run_make(make, words, RC_COUNT(words), &printed, err));
    if (header)
        rc_build_cache_keep(scratch, PRECOMPILED, make->key);
    if (driver)
        rc_build_cache_keep(scratch, RC_VERILATOR_DRIVER, make->key);
    return RC_OK;
}

static rc_status compile_with_header(const rc_verilator_make *make, bool driver, bool model, rc_error *err)
{
    rc_build *build = make->build;
    if (rc_build_cache_link(build->scratch, PRECOMPILED, make->key)) {
        build->refused = false;
        const rc_status status = compile(make, driver, false, model, err);
        if (status == RC_OK || !build->refused)
            return status;
        /* The header has not been checked, and may be what is wrong. */
        const char *link;
        RC_TRY(rc_path_join(build->arena, build->scratch, PRECOMPILED, &link, err));
        if (unlink(link) != 0)
            return status;
    }
    return compile(make, driver, true, model, err);
}

rc_status rc_verilator_make_run(const rc_verilator_make *make, bool model, rc_error *err)
{
    const char *scratch = make->build->scratch;
    if (!rc_build_cache_copy(scratch, RC_VERILATOR_DRIVER, make->key)) {
        const int turn = rc_build_cache_take_turn(make->build->progress);
        const bool kept = rc_build_cache_copy(scratch, RC_VERILATOR_DRIVER, make->key);
        const rc_status status = kept ? RC_OK : compile_with_header(make, true, model, err);
        if (turn >= 0)
            close(turn);
        if (!kept)
            return status;
    }
    return model ? compile_with_header(make, false, true, err) : RC_OK;
}
