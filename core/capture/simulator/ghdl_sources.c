#include "core/capture/simulator/ghdl_sources.h"

#include "core/base/dependencies.h"
#include "core/base/path.h"
#include "core/capture/simulator/ghdl_generics.h"
#include "core/capture/vhdl/data_files.h"
#include "core/capture/vhdl/edits.h"
#include "core/capture/vhdl/matching_case.h"

#include <strings.h>
#include <unistd.h>

static bool is_same_unit(const rc_vhdl_unit *a, const rc_vhdl_unit *b)
{
    return rc_vhdl_same(a->name, b->name) && a->is_secondary == b->is_secondary &&
           a->file->library == b->file->library &&
           (!a->is_secondary || rc_vhdl_same(a->keyword + 1, b->keyword + 1));
}

/* GHDL would take the later one, so the picture would depend on the order of the sources. */
static rc_status check_units(const rc_build *build, rc_error *err)
{
    const rc_vhdl_outline *outline = &build->vhdl->outline;
    for (const rc_vhdl_unit *b = outline->units.items; b < outline->units.items + outline->units.count; b++)
        for (const rc_vhdl_unit *a = outline->units.items; a < b; a++)
            if (is_same_unit(a, b))
                return rc_environment_error(err,
                                            "%s: %.*s is both in %s:%d and in %s:%d; leave one out, or tell "
                                            "them apart in the bench's \"libraries\"",
                                            build->harness.bench->file.path, a->name->length, a->name->text,
                                            a->file->path, a->name->line, b->file->path, b->name->line);
    return RC_OK;
}

static rc_status no_such_top(const rc_build *build, rc_error *err)
{
    const rc_vhdl_outline *outline = &build->vhdl->outline;
    rc_error_set(err, "%s: no source has the entity %s", build->harness.bench->file.path,
                 build->harness.bench->top);
    for (size_t i = 0, listed = 0; i < outline->units.count; i++)
        if (rc_vhdl_is(outline->units.items[i].keyword, "entity"))
            rc_error_append(err, "%s%.*s", listed++ ? ", " : "; they have ",
                            outline->units.items[i].name->length, outline->units.items[i].name->text);
    return RC_ENVIRONMENT_ERROR;
}

static rc_status find_top(rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    rc_vhdl_design *design = build->vhdl;
    rc_vhdl_token top = rc_vhdl_name(bench->top);
    design->configuration = rc_vhdl_find_unit(&design->outline, "configuration", &top);
    if (design->configuration)
        top = *rc_vhdl_configured_entity(design->configuration);
    design->entity = rc_vhdl_find_unit(&design->outline, "entity", &top);
    design->architecture = rc_vhdl_find_unit(&design->outline, "architecture", &top);
    if (!design->entity)
        return no_such_top(build, err);
    if (!design->architecture)
        return rc_environment_error(err,
                                    "%s: no source has an architecture of %s; add its file to \"sources\"",
                                    bench->file.path, bench->top);
    for (size_t i = 0; i < design->entity->ports.count; i++) {
        const rc_vhdl_interface *port = &design->entity->ports.items[i];
        if (rc_ghdl_is_unconstrained(port))
            return rc_environment_error(
                err,
                "%s: the port %.*s has no range; give it one, or make \"top\" an entity that instantiates %s",
                bench->file.path, port->name->length, port->name->text, bench->top);
    }
    return rc_ghdl_check_generics(build, err);
}

static rc_status make_stubs(const rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    const cJSON *stub;
    cJSON_ArrayForEach (stub, bench->stubs) {
        if (strcasecmp(stub->valuestring, bench->top) == 0)
            return rc_bad_json(err, &bench->file, stub, "is the top, so nothing would be left to simulate");
        if (!rc_vhdl_make_stub(&build->vhdl->outline, stub->valuestring))
            rc_warn(build->warnings, "%s: \"stubs\" has %s, which nothing instantiates", bench->file.path,
                    stub->valuestring);
    }
    return RC_OK;
}

/* So that no output replaces one. */
static rc_status note_data_files(const rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    rc_strings names = {0};
    RC_TRY(rc_vhdl_list_file_names(build->arena, &build->vhdl->outline, bench->parameters, &names, err));
    for (size_t i = 0; bench->files && i < names.count; i++) {
        const char *path = names.items[i];
        if (path[0] != '/')
            RC_TRY(rc_path_join(build->arena, bench->directory, path, &path, err));
        rc_dependencies_note(RC_DEPENDS_ON_FILE, path);
        if (access(path, R_OK) == 0 && !rc_path_is_folder(path))
            RC_TRY(rc_input_files_add(bench->files, path, err));
    }
    return RC_OK;
}

/* The copies have whole paths, as GHDL reads them again when it runs in the bench's directory. */
rc_status rc_ghdl_read_sources(rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    RC_NEW(build->arena, build->vhdl, 1, err);
    RC_TRY(
        rc_vhdl_outline_read(build->arena, &bench->sources, &bench->libraries, &build->vhdl->outline, err));
    for (size_t i = 0; i < bench->sources.count; i++) {
        const char *copy;
        RC_TRY(rc_arena_printf(build->arena, &copy, err, "%s/input_%04zu.vhd", build->scratch, i));
        RC_PUSH(build->arena, build->links, copy, err);
        RC_PUSH(build->arena, build->targets, bench->sources.items[i], err);
    }
    RC_PUSH(build->arena, build->links, build->scratch, err);
    RC_PUSH(build->arena, build->targets, "", err);
    RC_TRY(rc_vhdl_merge_libraries(build->arena, &build->vhdl->outline, &build->missing_packages, err));
    RC_TRY(rc_vhdl_rewrite_matching_cases(build->arena, &build->vhdl->outline, err));
    rc_vhdl_mark_entity_instances(&build->vhdl->outline);
    RC_TRY(check_units(build, err));
    RC_TRY(find_top(build, err));
    RC_TRY(note_data_files(build, err));
    return make_stubs(build, err);
}
