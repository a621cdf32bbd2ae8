#include "core/sim/debug/dump_unknowns.h"

#include "core/capture/dump/clocks.h"
#include "core/sim/debug/known_values.h"

#include <math.h>

enum { MAX_NAMED = 8, MAX_REPORTED = 1000 };

static rc_status find(rc_arena *arena, const rc_bench *bench, int64_t cycle, const rc_progress *progress,
                      rc_strings *out, rc_error *err)
{
    double end = INFINITY;
    if (cycle >= 0)
        RC_TRY(rc_dump_find_edges(bench, progress, &cycle, 1, &end, err));
    rc_dump_clocks *dump;
    rc_strings codes = {0};
    bool *known;
    RC_TRY(rc_dump_clocks_open(arena, bench, 0, progress, NULL, &dump, err));
    const rc_dump_scope *scope = &dump->scope;
    for (size_t i = 0; i < scope->parts.count; i++)
        RC_PUSH(arena, codes, scope->parts.items[i].variable->code, err);
    RC_TRY(rc_vcd_find_known(&dump->scanner, codes, end, &known, err));

    const char *latest = "";
    for (size_t i = 0; i < scope->parts.count; i++) {
        const rc_dump_part *part = &scope->parts.items[i];
        if (known[i] || !part->variable->is_register || strcmp(part->name, latest) == 0)
            continue;
        const char *path;
        latest = part->name;
        RC_TRY(
            rc_arena_printf(arena, &path, err, "%s%s%s", scope->path, *scope->path ? "." : "", part->name));
        RC_PUSH(arena, *out, path, err);
    }
    return RC_OK;
}

void rc_dump_name_unknowns(const rc_bench *bench, int64_t cycle, const rc_progress *progress, cJSON *report,
                           rc_text *text)
{
    rc_arena arena = {0};
    rc_strings paths = {0};
    rc_error err = {"a pipe can be read only once"};
    if (!rc_dump_is_file(bench->dump) || find(&arena, bench, cycle, progress, &paths, &err) != RC_OK) {
        rc_text_append(text, "cannot look for unknown registers: %s", err.message);
        rc_arena_free(&arena);
        return;
    }
    cJSON *list = cJSON_AddArrayToObject(report, "unknown_registers");
    for (size_t i = 0; i < paths.count && i < MAX_REPORTED; i++) {
        cJSON *entry = rc_json_add_object(list);
        cJSON_AddStringToObject(entry, "path", paths.items[i]);
        cJSON_AddNullToObject(entry, "feeds_video"); /* a dump has no wiring */
        if (i < MAX_NAMED)
            rc_text_append(text, "%s%.120s", i ? ", " : "unknown since the dump began: ", paths.items[i]);
    }
    if (paths.count > MAX_NAMED)
        rc_text_append(text, " and %zu more", paths.count - MAX_NAMED);
    rc_text_append(text, paths.count ? "\nif the picture depends on such a register, reset it in the design"
                                     : "no register in the dump is unknown from its start; look for a memory "
                                       "that is not filled, an index out of range or an undriven wire");
    rc_arena_free(&arena);
}
