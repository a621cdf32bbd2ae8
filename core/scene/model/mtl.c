#include "core/scene/model/mtl.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_MATERIALS = 1 << 16, MAX_LIBRARIES = 1024, MAX_FILE_SIZE = 64 << 20, BUCKETS = 4096 };
enum { MAX_FOLDERS = 32 }; /* of a path whose tails are tried */

static bool same_text(rc_span a, rc_span b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, (size_t)a.length) == 0);
}

static uint32_t *bucket_of(const rc_mtl_set *set, rc_span name)
{
    return &set->buckets[crc32(0, (const Bytef *)name.start, (uInt)name.length) % BUCKETS];
}

static rc_mtl_entry *find(const rc_mtl_set *set, rc_span name)
{
    for (uint32_t i = set->buckets ? *bucket_of(set, name) : 0; i; i = set->entries.items[i - 1].in_bucket)
        if (same_text(set->entries.items[i - 1].name, name))
            return &set->entries.items[i - 1];
    return NULL;
}

static rc_mtl_entry plain_entry(rc_span name, uint32_t in_bucket)
{
    return (rc_mtl_entry){
        .name = name, .material = rc_material_plain(RC_WHITE), .scale = {1, 1}, .in_bucket = in_bucket};
}

rc_status rc_mtl_use(rc_mtl_set *set, rc_span name, uint32_t *index, rc_error *err)
{
    const rc_mtl_entry *known = find(set, name);
    *index = (uint32_t)(known ? (size_t)(known - set->entries.items) : set->entries.count);
    if (known)
        return RC_OK;
    if (set->entries.count == MAX_MATERIALS)
        return rc_bad_input(err, "%s: uses more materials than the limit of %d", set->path, MAX_MATERIALS);
    if (!set->buckets)
        RC_NEW(set->scratch, set->buckets, BUCKETS, err);
    RC_PUSH(set->scratch, set->entries, plain_entry(name, *bucket_of(set, name)), err);
    *bucket_of(set, name) = *index + 1;
    if (rc_span_bare(name).length != name.length)
        RC_PUSH(set->scratch, set->decorated, *index, err);
    return RC_OK;
}

static rc_status too_many_libraries(const rc_mtl_set *set, rc_error *err)
{
    return rc_bad_input(err, "%s: names more MTL files than the limit of %d", set->path, MAX_LIBRARIES);
}

rc_status rc_mtl_name_library(rc_mtl_set *set, rc_span line, rc_error *err)
{
    for (size_t i = 0; i < set->libraries.count; i++)
        if (same_text(set->libraries.items[i], line))
            return RC_OK;
    if (set->libraries.count == MAX_LIBRARIES)
        return too_many_libraries(set, err);
    if (line.length > 0)
        RC_PUSH(set->scratch, set->libraries, line, err);
    return RC_OK;
}

static bool is_file(const char *path)
{
    return access(path, F_OK) == 0 && !rc_path_is_folder(path);
}

/* Exporters write paths of their own machine, so each tail of the path is also tried from the file that names
 * it. If it is nowhere, the path is as written. */
static rc_status locate(const rc_mtl_set *set, const char *naming, rc_span name, const char **out,
                        rc_error *err)
{
    const rc_span forms[] = {rc_span_bare(name), name};
    for (size_t i = 0; i < RC_COUNT(forms); i++) {
        const char *named, *path;
        RC_TRY(rc_arena_printf(set->scratch, &named, err, "%.*s", forms[i].length, forms[i].start));
        for (int cuts = 0; cuts == 0 || named; cuts++) {
            RC_TRY(rc_path_resolve(set->loader->arena, naming, named, &path, err));
            if ((i == 0 && cuts == 0) || is_file(path))
                *out = path;
            if (is_file(path))
                return RC_OK;
            named = cuts < MAX_FOLDERS && name.length < PATH_MAX ? strpbrk(named, "/\\") : NULL;
            named = named ? named + strspn(named, "/\\") : NULL;
        }
    }
    return RC_OK;
}

/* -o, -s and -t take one to three numbers, -mm two, and the others one word. */
static void read_map_options(rc_statements *s, rc_mtl_entry *entry)
{
    static const char *const ONE_WORD[] = {"-blendu", "-blendv",     "-bm",      "-boost",  "-cc",
                                           "-clamp",  "-colorspace", "-imfchan", "-texres", "-type"};
    for (;;) {
        const rc_span option = rc_statement_word(s);
        const bool scale = rc_span_is(option, "-s"), offset = rc_span_is(option, "-o");
        if (scale || offset || rc_span_is(option, "-t") || rc_span_is(option, "-mm")) {
            double values[3] = {scale, scale};
            for (int i = 0; i < 3 && rc_statement_try_number(s, &values[i]);)
                i++;
            if (scale || offset)
                *(scale ? &entry->scale : &entry->offset) = (rc_uv){values[0], values[1]};
            continue;
        }
        bool known = false;
        for (size_t i = 0; i < RC_COUNT(ONE_WORD); i++)
            known |= rc_span_is(option, ONE_WORD[i]);
        if (!known) {
            s->at = option.start;
            return;
        }
        rc_statement_word(s);
    }
}

static rc_status read_map(const rc_mtl_set *set, rc_statements *s, rc_mtl_entry *entry)
{
    read_map_options(s, entry);
    const rc_span name = rc_statement_rest(s);
    if (name.length == 0)
        return RC_OK;
    const char *path;
    RC_TRY(locate(set, s->path, name, &path, s->err));
    const rc_naming naming = {s->path, .text = s->text, .at = name.start};
    return rc_loader_texture(set->loader, path, naming, &entry->material.texture, s->err);
}

/* One number is a grey. CIE XYZ is taken as if it were RGB, and a spectrum leaves `rgb` alone. */
static rc_status read_rgb(rc_statements *s, double rgb[3])
{
    const rc_span form = rc_statement_word(s);
    if (rc_span_is(form, "spectral"))
        return RC_OK;
    if (!rc_span_is(form, "xyz"))
        s->at = form.start;
    double values[4];
    int count;
    RC_TRY(rc_statement_numbers(s, 1, 4, values, &count));
    if (count == 2)
        return rc_bad_statement(s, form.start, "a colour is one number or three, not two");
    for (int i = 0; i < 3; i++)
        rgb[i] = values[count == 1 ? 0 : i];
    return RC_OK;
}

static rc_status read_property(const rc_mtl_set *set, rc_statements *s, rc_span keyword, rc_mtl_entry *entry)
{
    rc_material *material = &entry->material;
    if (rc_span_is(keyword, "Kd")) {
        double rgb[3] = {1, 1, 1};
        RC_TRY(read_rgb(s, rgb));
        material->color = rc_color_from_reals(rgb, 255);
    } else if (rc_span_is(keyword, "Ks")) {
        double rgb[3] = {0, 0, 0};
        RC_TRY(read_rgb(s, rgb));
        material->specular = RC_CLAMP((rgb[0] + rgb[1] + rgb[2]) / 3, 0, RC_MAX_SHARE);
    } else if (rc_span_is(keyword, "Ns")) {
        int count;
        RC_TRY(rc_statement_numbers(s, 1, 1, &material->shininess, &count));
        material->shininess = RC_CLAMP(material->shininess, 0, RC_MAX_SHININESS);
    } else if (rc_span_is(keyword, "map_Kd")) {
        return read_map(set, s, entry);
    }
    return RC_OK;
}

/* The entry that a `newmtl` line starts, if any. 3ds Max writes names such as "Material #25", so a match of
 * whole names beats one without comments or quotes. Among equals the first holds. */
static rc_mtl_entry *define(const rc_mtl_set *set, rc_span name)
{
    rc_mtl_entry *entry = find(set, name);
    if (entry) {
        if (entry->defined == RC_MTL_BY_WHOLE_NAME)
            return NULL;
        *entry = plain_entry(entry->name, entry->in_bucket);
        entry->defined = RC_MTL_BY_WHOLE_NAME;
        return entry;
    }
    entry = find(set, rc_span_bare(name));
    if (entry && entry->defined)
        entry = NULL;
    for (size_t i = 0; i < set->decorated.count; i++) {
        rc_mtl_entry *other = &set->entries.items[set->decorated.items[i]];
        if (!other->defined && (!entry || other < entry) && same_text(rc_span_bare(other->name), name))
            entry = other;
    }
    if (entry)
        entry->defined = RC_MTL_BY_BARE_NAME;
    return entry;
}

static rc_status read_library(rc_mtl_set *set, const char *path, bool *missing, rc_error *err)
{
    for (size_t i = 0; i < set->files.count; i++)
        if (strcmp(set->files.items[i], path) == 0)
            return RC_OK;
    if (set->files.count == MAX_LIBRARIES)
        return too_many_libraries(set, err);
    RC_PUSH(set->scratch, set->files, path, err);
    if (!is_file(path)) {
        rc_warn(set->loader->warnings, "%s: mtllib: %s is not there, so its materials are plain white",
                set->path, path);
        *missing = true;
        return RC_OK;
    }
    rc_statements s;
    RC_TRY(rc_loader_note(set->loader, path, err));
    RC_TRY(rc_statements_open(set->scratch, path, MAX_FILE_SIZE, &s, err));
    rc_mtl_entry *entry = NULL;
    for (rc_span keyword; rc_statements_next(&s, &keyword);) {
        if (rc_span_is(keyword, "newmtl"))
            entry = define(set, rc_statement_rest(&s));
        else if (entry)
            RC_TRY(read_property(set, &s, keyword, entry));
        /* Exporters write "Ns 0" for a matt material; taken as an exponent, it would whiten the whole
         * surface. */
        if (entry && entry->material.shininess == 0)
            entry->material.specular = 0;
    }
    return RC_OK;
}

/* The line is one name with spaces in it, unless there is no such file and its first word looks like one. */
static rc_status read_libraries(rc_mtl_set *set, rc_span line, bool *missing, rc_error *err)
{
    const char *named, *whole, *path;
    RC_TRY(rc_arena_printf(set->scratch, &named, err, "%.*s", line.length, line.start));
    RC_TRY(rc_path_resolve(set->scratch, set->path, named, &whole, err));
    rc_statements words = {.at = named};
    rc_span word = rc_statement_word(&words);
    RC_TRY(locate(set, set->path, word, &path, err));
    if (is_file(whole) || !(is_file(path) || rc_path_ends_with(path, ".mtl"))) {
        RC_TRY(locate(set, set->path, line, &path, err));
        return read_library(set, path, missing, err);
    }
    for (; word.length > 0; word = rc_statement_word(&words)) {
        RC_TRY(locate(set, set->path, word, &path, err));
        RC_TRY(read_library(set, path, missing, err));
    }
    return RC_OK;
}

rc_status rc_mtl_load(rc_mtl_set *set, rc_error *err)
{
    bool missing = false;
    for (size_t i = 0; i < set->libraries.count; i++)
        RC_TRY(read_libraries(set, set->libraries.items[i], &missing, err));
    for (size_t i = 0; i < set->entries.count && !missing; i++) {
        const rc_mtl_entry *entry = &set->entries.items[i];
        /* Blender writes "(null)" for no material. */
        if (!entry->defined && entry->name.length > 0 && !rc_span_is(entry->name, "(null)"))
            rc_warn(set->loader->warnings, "%s: usemtl: no MTL file defines \"%.*s\", so it is plain white",
                    set->path, RC_MIN(entry->name.length, 80), entry->name.start);
    }
    return RC_OK;
}
