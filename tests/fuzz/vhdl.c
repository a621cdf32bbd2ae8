/* The target whose input is VHDL. No simulator runs, so each entity's ports stand for a design's signals. */
#include "core/capture/vhdl/connections.h"
#include "core/capture/vhdl/data_files.h"
#include "core/capture/vhdl/edits.h"
#include "core/capture/vhdl/matching_case.h"
#include "tests/fuzz/fuzz.h"

/* Each architecture is the parent of the next, under the label of its first instance. */
static rc_status add_scope(rc_vhdl_design *design, const rc_vhdl_unit *architecture)
{
    static const rc_vhdl_type LOGIC = {RC_VHDL_LOGIC};
    const rc_vhdl_unit *entity = rc_vhdl_find_unit(&design->outline, "entity", architecture->name);
    const rc_vhdl_scope *parent =
        design->scopes.count ? design->scopes.items[design->scopes.count - 1] : NULL;
    if (!entity)
        return RC_OK;
    rc_vhdl_scope *scope;
    RC_NEW(&arena, scope, 1, &err);
    *scope = (rc_vhdl_scope){parent, "", .entity = entity, .architecture = architecture, .is_instance = true};
    RC_TRY(rc_arena_printf(&arena, &scope->path, &err, "%zu.", design->scopes.count));
    if (parent && parent->architecture->instances.count) {
        const rc_vhdl_token *label = parent->architecture->instances.items[0].label;
        RC_TRY(rc_arena_printf(&arena, &scope->label, &err, "%.*s", label->length, label->text));
    }
    RC_PUSH(&arena, design->scopes, scope, &err);
    for (size_t i = 0; i < entity->ports.count; i++) {
        const rc_vhdl_interface *port = &entity->ports.items[i];
        rc_vhdl_signal *signal;
        RC_NEW(&arena, signal, 1, &err);
        *signal = (rc_vhdl_signal){scope, .type = &LOGIC, .port = port};
        RC_TRY(rc_arena_printf(&arena, &signal->name, &err, "%.*s", port->name->length, port->name->text));
        signal->path = signal->name;
        RC_PUSH(&arena, design->signals, signal, &err);
    }
    rc_vhdl_find_begin(architecture->keyword);
    return RC_OK;
}

rc_status fuzz_vhdl(const char *path, rc_bytes input)
{
    rc_vhdl_design design = {0};
    rc_vhdl_outline *outline = &design.outline;
    rc_strings names = {0}, none = {0};
    RC_TRY(rc_vhdl_outline_read(&arena, &(rc_strings){&path, 1}, &none, outline, &err));
    RC_TRY(rc_vhdl_merge_libraries(&arena, outline, &names, &err));
    RC_TRY(rc_vhdl_list_file_names(&arena, outline, &(cJSON){0}, &names, &err));
    RC_TRY(rc_vhdl_missing_modules(&arena, outline, "board", &none, &names, &err));
    RC_TRY(rc_vhdl_rewrite_matching_cases(&arena, outline, &err));
    rc_vhdl_mark_entity_instances(outline);
    rc_vhdl_make_stub(outline, choice_of(input) % 2 ? "VENDOR_PLL" : "raster");
    for (size_t i = 0; i < outline->units.count; i++)
        if (rc_vhdl_is(outline->units.items[i].keyword, "architecture"))
            RC_TRY(add_scope(&design, &outline->units.items[i]));
    RC_TRY(rc_vhdl_connect(&arena, &design, &err));
    RC_TRY(rc_vhdl_find_clocks(&arena, &design, &names, &names, &err));
    FILE *file = fopen("copy.vhd", "w");
    const rc_status status = rc_vhdl_write_copy(file, outline->files.items, &err);
    fclose(file);
    remove("copy.vhd");
    return status;
}
