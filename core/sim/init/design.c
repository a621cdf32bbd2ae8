#include "core/sim/init/design.h"

#include "core/capture/vhdl/edits.h"
#include "core/sim/init/nearby.h"

#include <string.h>

static rc_status read_netlist(rc_arena *arena, const rc_init_request *request, rc_simulator simulator,
                              rc_design *design, rc_error *err)
{
    cJSON *holder;
    RC_TRY(rc_json_create(arena, &holder, err));
    cJSON *list = cJSON_AddArrayToObject(holder, "stubs");
    for (size_t i = 0; i < design->stubs.count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(design->stubs.items[i]));
    design->bench.stubs = list;
    return rc_build_read_design(arena, &design->bench, simulator, &request->progress, &design->build, err);
}

/* What only a stub instantiates needs no stub of its own. */
static bool is_used_outside(const rc_outline *outline, const char *module, const rc_strings *stubs)
{
    for (const rc_instance *i = outline->instances.items;
         i < outline->instances.items + outline->instances.count; i++)
        if (strcmp(i->module, module) == 0 && !rc_strings_have(stubs, i->parent))
            return true;
    return false;
}

static rc_status stub_missing_modules(rc_arena *arena, const rc_init_request *request, rc_design *design,
                                      rc_error *err)
{
    const rc_vhdl_design *vhdl = design->build.vhdl;
    rc_strings missing;
    RC_TRY(vhdl ? rc_vhdl_missing_modules(arena, &vhdl->outline, request->top, &request->stubs, &missing, err)
                : rc_outline_missing_modules(&design->outline, request->top, &missing, err));
    for (size_t i = 0; i < missing.count; i++)
        if (vhdl ? design->build.refused
                 : is_used_outside(&design->outline, missing.items[i], &request->stubs))
            RC_TRY(rc_strings_add(arena, &design->stubs, missing.items[i], err));
    return RC_OK;
}

/* Missing modules are stubbed only in a second try, as they may be in a branch that is not generated. */
static rc_status compile(rc_arena *arena, const rc_init_request *request, rc_simulator simulator,
                         rc_design *design, rc_error *err)
{
    design->stubs = (rc_strings){0};
    for (size_t i = 0; i < request->stubs.count; i++)
        RC_TRY(rc_strings_add(arena, &design->stubs, request->stubs.items[i], err));
    const size_t asked = design->stubs.count;
    if (!rc_bench_is_vhdl(&design->bench))
        RC_TRY(rc_outline_read(arena, &design->bench, simulator == RC_VERILATOR, &design->outline, err));
    const rc_status status = read_netlist(arena, request, simulator, design, err);
    if (status != RC_OK)
        RC_TRY(stub_missing_modules(arena, request, design, err));
    return design->stubs.count == asked ? status : read_netlist(arena, request, simulator, design, err);
}

/* A wildcard often brings in testbenches and other top levels, which need not compile together. */
static rc_status compile_what_is_needed(rc_arena *arena, const rc_init_request *request,
                                        rc_simulator simulator, const rc_strings *needed, rc_design *design,
                                        rc_error *err)
{
    const rc_strings all = design->bench.sources;
    rc_warn(&request->steps, "reading the ports with %s", rc_simulator_names[simulator]);
    rc_status status = compile(arena, request, simulator, design, err);
    if (status == RC_OK || needed->count == 0 || needed->count == all.count)
        return status;
    design->bench.sources = *needed;
    status = compile(arena, request, simulator, design, err);
    if (status == RC_OK)
        rc_warn(&request->notes.facts,
                "The files do not compile together, so those that %s does not use are left out.",
                request->top);
    else
        design->bench.sources = all;
    return status;
}

rc_status rc_design_read(rc_arena *arena, const rc_init_request *request, const rc_strings *needed,
                         rc_design *design, rc_error *err)
{
    const bool is_vhdl = rc_bench_is_vhdl(&design->bench),
               is_chosen = request->simulator != RC_BOTH_SIMULATORS;
    const rc_simulator first = is_chosen ? request->simulator : is_vhdl ? RC_GHDL : RC_ICARUS;
    const rc_status status = compile_what_is_needed(arena, request, first, needed, design, err);
    if (status == RC_OK || is_chosen || is_vhdl)
        return status;
    rc_error other;
    if (compile_what_is_needed(arena, request, RC_VERILATOR, needed, design, &other) != RC_OK) {
        if (strcmp(other.message, err->message) != 0 && !rc_progress_cancelled(&request->progress))
            rc_error_append(err, "\n%s", other.message);
        return status;
    }
    rc_warn(&request->notes.facts, "Verilator accepts the design, but Icarus did not: %s", err->message);
    return RC_OK;
}

bool rc_design_has_module(const rc_design *design, const char *name)
{
    const rc_vhdl_token entity = rc_vhdl_name(name);
    if (design->build.vhdl)
        return rc_vhdl_find_unit(&design->build.vhdl->outline, "entity", &entity);
    return rc_outline_find_module(&design->outline, name);
}
