/* verilator_first_values.cpp is the driver's side of this. */
#include "core/capture/simulator/verilator_power_up.h"

#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/base/path.h"

#include <inttypes.h>
#include <string.h>

#define DESIGN "rc_harness.dut."

enum { MAX_LIST_SIZE = 1 << 30 };

rc_status rc_verilator_power_up(rc_arena *arena, const rc_build *build, const rc_power_up_state *state,
                                const rc_build **out, rc_error *err)
{
    rc_build *copy;
    RC_NEW(arena, copy, 1, err);
    *copy = *build;
    copy->starts_in_any_state = state->kind != RC_ALL_ZEROS;
    *out = copy;
    rc_text text = {""};
    rc_text_append(&text, "%d %" PRIu64 " %zu", (int)state->kind, build->harness.bench->stimulus.seed,
                   state->limit);
    for (size_t i = 0; i < state->left_out_count; i++)
        rc_text_append(&text, " %zu", state->left_out[i]);
    return rc_arena_printf(arena, &copy->argv[2], err, "%s", text.text);
}

/* Undoes what Verilator does to a name for C++. */
static void decode(const char *name, const char *end, rc_text *out)
{
    static const char *const CODES[][2] = {
        {"__DOT__", "."}, {"__BRA__", "["}, {"__KET__", "]"}, {"__PVT__", ""}};
    while (name < end) {
        size_t code = 0;
        while (code < RC_COUNT(CODES) && strncmp(name, CODES[code][0], strlen(CODES[code][0])) != 0)
            code++;
        if (code < RC_COUNT(CODES)) {
            rc_text_append(out, "%s", CODES[code][1]);
            name += strlen(CODES[code][0]);
        } else if (strncmp(name, "__0", 3) == 0 && rc_hex_digit(name[3]) >= 0 && rc_hex_digit(name[4]) >= 0) {
            rc_text_append(out, "%c", 16 * rc_hex_digit(name[3]) + rc_hex_digit(name[4]));
            name += 5;
        } else {
            rc_text_append(out, "%c", *name++);
        }
    }
}

/* A line is "SCOPE.NAME", and then "[" for a memory. Names with "__V" are Verilator's own. */
rc_status rc_verilator_variables(rc_arena *arena, const rc_build *build, rc_variables *out, rc_error *err)
{
    const char *path, *line;
    RC_TRY(rc_path_join(arena, build->scratch, "variables.txt", &path, err));
    RC_TRY(rc_file_read_text(arena, path, MAX_LIST_SIZE, &line, err));
    *out = (rc_variables){0};
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        rc_variable variable = {NULL, end > line && end[-1] == '['};
        rc_text name = {""};
        decode(line, end - variable.is_memory, &name);
        const char *inner = strstr(name.text, DESIGN), *outer = strchr(name.text, '.');
        if (inner && !strstr(inner, "__V"))
            RC_TRY(rc_arena_printf(arena, &variable.path, err, "%s.%s", build->harness.bench->top,
                                   inner + strlen(DESIGN)));
        else if (outer && !strstr(outer, "__V")) /* a package's */
            RC_TRY(rc_arena_printf(arena, &variable.path, err, "%s", outer + 1));
        RC_PUSH(arena, *out, variable, err);
    }
    return RC_OK;
}
