#include "core/sim/init/vhdl_scan.h"

#include "core/base/path.h"
#include "core/capture/vhdl/data_files.h"
#include "core/sim/init/nearby.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

typedef struct scanner {
    rc_arena *arena;
    const rc_init_notes *notes;
    rc_strings paths, nearby;
    rc_vhdl_outline outline; /* of `paths` */
    rc_strings used;         /* those of `paths` that the top needs */
    rc_error *err;
} scanner;

bool rc_has_vhdl_file(const rc_strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (rc_is_vhdl_file(paths->items[i]))
            return true;
    return false;
}

/* Adds NAME.vhd or NAME.vhdl, as it is written or in small letters, if it is nearby. */
static rc_status look_for(scanner *s, const rc_vhdl_token *name)
{
    for (int form = 0; form < 4; form++) {
        char file[NAME_MAX];
        snprintf(file, sizeof file, "%.*s.%s", name->length, name->text, form % 2 ? "vhdl" : "vhd");
        for (char *letter = file; form >= 2 && *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        const char *folder = rc_first_holder(&s->nearby, file), *path;
        if (!folder)
            continue;
        RC_TRY(rc_path_join(s->arena, folder, file, &path, s->err));
        RC_TRY(rc_real_path(s->arena, path, &path, s->err));
        if (!rc_strings_have(&s->paths, path))
            rc_warn(&s->notes->facts, "Added %s, as no file given has %.*s.", path, name->length, name->text);
        return rc_strings_add(s->arena, &s->paths, path, s->err);
    }
    return RC_OK;
}

static rc_status use_name(scanner *s, const rc_vhdl_token *name);

/* A unit is named after a library, or as the component of an instance. */
static rc_status use_unit(scanner *s, rc_vhdl_unit *unit)
{
    unit->is_used = true;
    RC_TRY(rc_strings_add(s->arena, &s->used, unit->file->path, s->err));
    for (size_t i = 0; i < unit->instances.count; i++)
        RC_TRY(use_name(s, unit->instances.items[i].module));
    for (const rc_vhdl_token *at = unit->context; at < unit->end; at++) {
        if (!rc_vhdl_is(at - 1, ".") || rc_vhdl_is(at - 3, ".") || rc_vhdl_is_any(at - 2, "ieee std"))
            continue;
        if (rc_vhdl_is_any(at - 3, "use context") || rc_vhdl_is(at - 2, "work") ||
            rc_vhdl_find_unit(&s->outline, "entity package configuration context", at))
            RC_TRY(use_name(s, at));
    }
    if (rc_vhdl_is(unit->keyword, "configuration"))
        RC_TRY(use_name(s, unit->keyword + 3));
    return RC_OK;
}

static rc_status use_name(scanner *s, const rc_vhdl_token *name)
{
    bool found = false;
    for (size_t i = 0; i < s->outline.units.count; i++) {
        rc_vhdl_unit *unit = &s->outline.units.items[i];
        if (!rc_vhdl_same(unit->name, name))
            continue;
        found = true;
        if (!unit->is_used)
            RC_TRY(use_unit(s, unit));
    }
    return found ? RC_OK : look_for(s, name);
}

static rc_status add_given(scanner *s, const char *path)
{
    const char *folder;
    if (rc_path_is_folder(path))
        return rc_bad_input(s->err, "%s: is a folder, and VHDL includes no files; name the sources in it",
                            path);
    RC_TRY(rc_real_path(s->arena, path, &path, s->err));
    RC_TRY(rc_parent_folder(s->arena, path, &folder, s->err));
    RC_TRY(rc_nearby_add(s->arena, folder, &s->nearby, s->err));
    return rc_strings_add(s->arena, &s->paths, path, s->err);
}

/* With no top among them, all are kept, for the message that lists their entities. */
static rc_status keep_used(scanner *s, rc_bench *bench)
{
    rc_text others = {""};
    for (size_t i = 0; i < s->paths.count; i++)
        if (s->used.count == 0 || rc_strings_have(&s->used, s->paths.items[i]))
            RC_PUSH(s->arena, bench->sources, s->paths.items[i], s->err);
        else
            rc_text_append(&others, "%s%s", others.text[0] ? ", " : "", rc_path_name(s->paths.items[i]));
    if (others.text[0])
        rc_warn(&s->notes->facts, "Left out what %s does not use: %.1000s.", bench->top, others.text);
    return RC_OK;
}

static rc_status choose_directory(scanner *s, rc_bench *bench)
{
    rc_strings strings = {0}, names = {0};
    RC_TRY(rc_vhdl_outline_read(s->arena, &bench->sources, &(rc_strings){0}, &s->outline, s->err));
    RC_TRY(rc_vhdl_list_file_names(s->arena, &s->outline, bench->parameters, &strings, s->err));
    for (size_t i = 0; i < strings.count; i++) {
        const char *text = strings.items[i], *ending = strrchr(text, '.');
        if (ending && ending > text && isalpha((unsigned char)ending[1]) && !strchr(text, ' '))
            RC_TRY(rc_strings_add(s->arena, &names, text, s->err));
    }
    bench->directory = rc_choose_directory(&s->nearby, &names, &s->notes->questions);
    return RC_OK;
}

rc_status rc_scan_vhdl(rc_arena *arena, const rc_strings *paths, const rc_init_notes *notes, rc_bench *bench,
                       rc_error *err)
{
    scanner s = {arena, notes, .err = err};
    const rc_vhdl_token top = rc_vhdl_name(bench->top);
    if (bench->defines->child)
        return rc_bad_input(err,
                            "rendercli: --define is for Verilog; give a generic its value with --parameter");
    for (size_t i = 0; i < paths->count; i++)
        RC_TRY(add_given(&s, paths->items[i]));
    RC_TRY(rc_check_one_language(paths, err));
    while (s.outline.files.count < s.paths.count) {
        s.used.count = 0;
        RC_TRY(rc_vhdl_outline_read(arena, &s.paths, &(rc_strings){0}, &s.outline, err));
        RC_TRY(use_name(&s, &top));
    }
    RC_TRY(keep_used(&s, bench));
    return choose_directory(&s, bench);
}
