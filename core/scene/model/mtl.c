#include "core/scene/model/mtl.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_MATERIALS = 1 << 16, MAX_LIBRARIES = 1024, MAX_FILE_SIZE = 64 << 20, BUCKETS = 4096 };
enum { MAX_FOLDERS = 32 }; /* the most leading folders that find_file() strips */

static bool same_text(rc_string_view a, rc_string_view b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, (size_t)a.length) == 0);
}

static uint32_t *bucket_of(const rc_mtl_set *set, rc_string_view name)
{
    return &set->buckets[crc32(0, (const Bytef *)name.start, (uInt)name.length) % BUCKETS];
}

static rc_mtl_entry *find(const rc_mtl_set *set, rc_string_view name)
{
    for (uint32_t i = set->buckets ? *bucket_of(set, name) : 0; i;
         i = set->entries.items[i - 1].next_in_bucket)
        if (same_text(set->entries.items[i - 1].name, name))
            return &set->entries.items[i - 1];
    return NULL;
}

static rc_mtl_entry default_entry(rc_string_view name, uint32_t next_in_bucket)
{
    return (rc_mtl_entry){.name = name,
                          .material = rc_material_plain(RC_WHITE),
                          .maps = {{.scale = {1, 1}}, {.scale = {1, 1}}, {.scale = {1, 1}}},
                          .illumination = 2,
                          .dissolve = 1,
                          .next_in_bucket = next_in_bucket};
}

const rc_mtl_map *rc_mtl_first_map(const rc_mtl_entry *entry)
{
    const rc_mtl_map *map = entry->maps;
    while (!map->texture && map < &entry->maps[RC_MAP_COUNT - 1])
        map++;
    return map;
}

bool rc_mtl_has_own_opacity_map(const rc_mtl_entry *entry)
{
    const char *color = entry->maps[RC_MAP_KD].path, *opacity = entry->maps[RC_MAP_D].path;
    return opacity && !(color && strcmp(color, opacity) == 0);
}

rc_status rc_mtl_find_or_add(rc_mtl_set *set, rc_string_view name, uint32_t *index, rc_error *err)
{
    const rc_mtl_entry *known = find(set, name);
    *index = (uint32_t)(known ? (size_t)(known - set->entries.items) : set->entries.count);
    if (known)
        return RC_OK;
    if (set->entries.count == MAX_MATERIALS)
        return rc_bad_input(err, "%s: uses more materials than the limit of %d", set->path, MAX_MATERIALS);
    if (!set->buckets)
        RC_NEW(set->scratch, set->buckets, BUCKETS, err);
    RC_PUSH(set->scratch, set->entries, default_entry(name, *bucket_of(set, name)), err);
    *bucket_of(set, name) = *index + 1;
    if (rc_obj_bare_name(name).length != name.length)
        RC_PUSH(set->scratch, set->quoted_or_commented, *index, err);
    return RC_OK;
}

static rc_status too_many_libraries(const rc_mtl_set *set, rc_error *err)
{
    return rc_bad_input(err, "%s: names more MTL files than the limit of %d", set->path, MAX_LIBRARIES);
}

rc_status rc_mtl_add_library(rc_mtl_set *set, rc_string_view line, rc_error *err)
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

/* Exporters write paths that hold only on their own machine. So the path is also tried, relative to
 * `referrer`, with each leading folder stripped in turn. If no file is found, *out is the path as written. */
static rc_status find_file(const rc_mtl_set *set, const char *referrer, rc_string_view name, const char **out,
                           rc_error *err)
{
    const rc_string_view forms[] = {rc_obj_bare_name(name), name};
    for (size_t i = 0; i < RC_COUNT(forms); i++) {
        const char *named, *path;
        RC_TRY(rc_arena_printf(set->scratch, &named, err, "%.*s", forms[i].length, forms[i].start));
        for (int stripped = 0; stripped == 0 || named; stripped++) {
            RC_TRY(rc_path_resolve(set->loader->arena, referrer, named, &path, err));
            if ((i == 0 && stripped == 0) || is_file(path))
                *out = path;
            if (is_file(path))
                return RC_OK;
            named = stripped < MAX_FOLDERS && name.length < PATH_MAX ? strpbrk(named, "/\\") : NULL;
            named = named ? named + strspn(named, "/\\") : NULL;
        }
    }
    return RC_OK;
}

/* -o, -s and -t take one to three numbers, -mm two, and the others one word. */
static void read_map_options(rc_obj_lexer *lexer, rc_mtl_map *map)
{
    static const char *const ONE_WORD[] = {"-blendu", "-blendv",     "-bm",      "-boost",  "-cc",
                                           "-clamp",  "-colorspace", "-imfchan", "-texres", "-type"};
    for (;;) {
        const rc_string_view option = rc_obj_next_token(lexer);
        const bool scale = rc_obj_token_is(option, "-s"), offset = rc_obj_token_is(option, "-o");
        if (scale || offset || rc_obj_token_is(option, "-t") || rc_obj_token_is(option, "-mm")) {
            double values[3] = {scale, scale};
            for (int i = 0; i < 3 && rc_obj_try_number(lexer, &values[i]);)
                i++;
            if (scale || offset)
                *(scale ? &map->scale : &map->offset) = (rc_uv){values[0], values[1]};
            continue;
        }
        bool known = false;
        for (size_t i = 0; i < RC_COUNT(ONE_WORD); i++)
            known |= rc_obj_token_is(option, ONE_WORD[i]);
        if (!known) {
            lexer->at = option.start;
            return;
        }
        const rc_string_view value = rc_obj_next_token(lexer);
        if (rc_obj_token_is(option, "-clamp"))
            map->clamped = rc_obj_token_is(value, "on");
    }
}

static rc_status read_map(const rc_mtl_set *set, rc_obj_lexer *lexer, bool load, rc_mtl_map *map)
{
    read_map_options(lexer, map);
    const rc_string_view name = rc_obj_rest_of_line(lexer);
    if (name.length == 0)
        return RC_OK;
    RC_TRY(find_file(set, lexer->path, name, &map->path, lexer->err));
    const rc_texture_reference referrer = {lexer->path, .text = lexer->text, .at = name.start, .alpha = true};
    return load ? rc_loader_texture(set->loader, map->path, referrer, &map->texture, lexer->err) : RC_OK;
}

/* One number is a grey. CIE XYZ is taken as if it were RGB, and a spectrum leaves `rgb` alone. */
static rc_status read_rgb(rc_obj_lexer *lexer, double rgb[3])
{
    const rc_string_view form = rc_obj_next_token(lexer);
    if (rc_obj_token_is(form, "spectral"))
        return RC_OK;
    if (!rc_obj_token_is(form, "xyz"))
        lexer->at = form.start;
    double values[4];
    int count;
    RC_TRY(rc_obj_numbers(lexer, 1, 4, values, &count));
    if (count == 2)
        return rc_bad_obj(lexer, form.start, "a colour is one number or three, not two");
    for (int i = 0; i < 3; i++)
        rgb[i] = values[count == 1 ? 0 : i];
    return RC_OK;
}

/* The statements that only the full reading draws. */
static rc_status read_full_property(const rc_mtl_set *set, rc_obj_lexer *lexer, rc_string_view keyword,
                                    rc_mtl_entry *entry)
{
    int count;
    if (rc_obj_token_is(keyword, "Ke")) {
        double rgb[3] = {0, 0, 0};
        RC_TRY(read_rgb(lexer, rgb));
        entry->emission = rc_color_from_reals(rgb, 255);
        entry->has_emission = true;
    } else if (rc_obj_token_is(keyword, "illum")) {
        return rc_obj_numbers(lexer, 1, 1, &entry->illumination, &count);
    } else if (rc_obj_token_is(keyword, "d")) {
        const rc_string_view option = rc_obj_next_token(lexer);
        if (rc_obj_token_is(option, "-halo")) /* It then depends on the angle, and is never 0 all over. */
            return RC_OK;
        lexer->at = option.start;
        return rc_obj_numbers(lexer, 1, 1, &entry->dissolve, &count);
    } else if (rc_obj_token_is(keyword, "map_d") || rc_obj_token_is(keyword, "map_Ke")) {
        return read_map(set, lexer, set->reading == RC_FULL_MTL,
                        &entry->maps[rc_obj_token_is(keyword, "map_d") ? RC_MAP_D : RC_MAP_KE]);
    }
    return RC_OK;
}

static rc_status read_property(const rc_mtl_set *set, rc_obj_lexer *lexer, rc_string_view keyword,
                               rc_mtl_entry *entry)
{
    rc_material *material = &entry->material;
    if (rc_obj_token_is(keyword, "Kd")) {
        double rgb[3] = {1, 1, 1};
        RC_TRY(read_rgb(lexer, rgb));
        material->color = rc_color_from_reals(rgb, 255);
    } else if (rc_obj_token_is(keyword, "Ks")) {
        double rgb[3] = {0, 0, 0};
        RC_TRY(read_rgb(lexer, rgb));
        material->specular = RC_CLAMP((rgb[0] + rgb[1] + rgb[2]) / 3, 0, RC_MAX_COEFFICIENT);
    } else if (rc_obj_token_is(keyword, "Ns")) {
        int count;
        RC_TRY(rc_obj_numbers(lexer, 1, 1, &material->shininess, &count));
        material->shininess = RC_CLAMP(material->shininess, 0, RC_MAX_SHININESS);
    } else if (rc_obj_token_is(keyword, "map_Kd")) {
        RC_TRY(read_map(set, lexer, true, &entry->maps[RC_MAP_KD]));
        material->texture = entry->maps[RC_MAP_KD].texture;
    } else {
        /* The basic reading reads these only to warn of them, so a faulty one is no error there. */
        const rc_status status = read_full_property(set, lexer, keyword, entry);
        return status == RC_BAD_INPUT && set->reading != RC_FULL_MTL ? RC_OK : status;
    }
    return RC_OK;
}

/* The entry that a `newmtl` line starts, if any. 3ds Max writes names such as "Material #25", so a match of
 * whole names beats one without comments or quotes. Among equal matches the first wins. */
static rc_mtl_entry *start_definition(const rc_mtl_set *set, rc_string_view name)
{
    rc_mtl_entry *entry = find(set, name);
    if (entry) {
        if (entry->defined == RC_MTL_BY_WHOLE_NAME)
            return NULL;
        *entry = default_entry(entry->name, entry->next_in_bucket);
        entry->defined = RC_MTL_BY_WHOLE_NAME;
        return entry;
    }
    entry = find(set, rc_obj_bare_name(name));
    if (entry && entry->defined)
        entry = NULL;
    for (size_t i = 0; i < set->quoted_or_commented.count; i++) {
        rc_mtl_entry *other = &set->entries.items[set->quoted_or_commented.items[i]];
        if (!other->defined && (!entry || other < entry) && same_text(rc_obj_bare_name(other->name), name))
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
    rc_obj_lexer lexer;
    RC_TRY(rc_loader_add_input(set->loader, path, err));
    RC_TRY(rc_obj_lexer_open(set->scratch, path, MAX_FILE_SIZE, &lexer, err));
    rc_mtl_entry *entry = NULL;
    for (rc_string_view keyword; rc_obj_next_statement(&lexer, &keyword);) {
        if (rc_obj_token_is(keyword, "newmtl"))
            entry = start_definition(set, rc_obj_rest_of_line(&lexer));
        else if (entry)
            RC_TRY(read_property(set, &lexer, keyword, entry));
        /* Exporters write "Ns 0" for a matt material; taken as an exponent, it would whiten the whole
         * surface. */
        if (entry && entry->material.shininess == 0)
            entry->material.specular = 0;
    }
    return RC_OK;
}

/* The line is one name with spaces in it, unless there is no such file and its first word looks like one. */
static rc_status read_libraries(rc_mtl_set *set, rc_string_view line, bool *missing, rc_error *err)
{
    const char *named, *whole, *path;
    RC_TRY(rc_arena_printf(set->scratch, &named, err, "%.*s", line.length, line.start));
    RC_TRY(rc_path_resolve(set->scratch, set->path, named, &whole, err));
    rc_obj_lexer tokens = {.at = named};
    rc_string_view word = rc_obj_next_token(&tokens);
    RC_TRY(find_file(set, set->path, word, &path, err));
    if (is_file(whole) || !(is_file(path) || rc_path_ends_with(path, ".mtl"))) {
        RC_TRY(find_file(set, set->path, line, &path, err));
        return read_library(set, path, missing, err);
    }
    for (; word.length > 0; word = rc_obj_next_token(&tokens)) {
        RC_TRY(find_file(set, set->path, word, &path, err));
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
        if (!entry->defined && entry->name.length > 0 && !rc_obj_token_is(entry->name, "(null)"))
            rc_warn(set->loader->warnings, "%s: usemtl: no MTL file defines \"%.*s\", so it is plain white",
                    set->path, RC_MIN(entry->name.length, 80), entry->name.start);
    }
    return RC_OK;
}
