#include "core/scene/model/mtl_reading.h"

#include "core/base/text.h"

enum { MAX_NAMED = 10 }; /* Exporters give every textured material a Kd, and a model may have hundreds. */

static bool has_no_highlight(const rc_mtl_entry *entry)
{
    return entry->illumination < 2;
}

/* A map with no Ke is taken as it is. */
static rc_color emission_of(const rc_mtl_entry *entry)
{
    return entry->has_emission ? entry->emission : entry->maps[RC_MAP_KE].path ? RC_WHITE : 0;
}

void rc_mtl_apply_reading(const rc_mtl_set *set)
{
    for (size_t i = 0; set->reading == RC_FULL_MTL && i < set->entries.count; i++) {
        rc_mtl_entry *entry = &set->entries.items[i];
        rc_material *material = &entry->material;
        material->tinted = material->texture != NULL;
        material->specular = has_no_highlight(entry) ? 0 : material->specular;
        material->opacity_texture = rc_mtl_has_own_opacity_map(entry) ? entry->maps[RC_MAP_D].texture : NULL;
        material->alpha_cutoff = entry->dissolve <= 0 ? RC_ALL_HOLES : RC_CUTOUT_ALPHA;
        material->emission_texture = entry->maps[RC_MAP_KE].texture;
        material->emission =
            entry->maps[RC_MAP_KE].path && !material->emission_texture ? 0 : emission_of(entry);
        material->wrap[0] = material->wrap[1] =
            rc_mtl_first_map(entry)->clamped ? RC_CLAMP_TO_EDGE : RC_REPEAT;
    }
}

/* The statements of the entry that only the full reading shows. Returns how many there are. */
static int list_omissions(const rc_mtl_entry *entry, const char *out[])
{
    const rc_material *material = &entry->material;
    const bool textured = entry->used_with_uvs && material->texture;
    int count = 0;
    if (entry->dissolve <= 0)
        out[count++] = "d 0";
    if (textured && material->color != RC_WHITE)
        out[count++] = "the Kd that tints its map_Kd";
    if (has_no_highlight(entry) && material->specular > 0)
        out[count++] = entry->illumination < 1 ? "illum 0" : "illum 1";
    if (emission_of(entry) && (entry->used_with_uvs || !entry->maps[RC_MAP_KE].path))
        out[count++] = entry->maps[RC_MAP_KE].path ? "map_Ke" : "Ke";
    if (textured && entry->used_past_edges)
        out[count++] = "-clamp";
    if (entry->used_with_uvs && rc_mtl_has_own_opacity_map(entry))
        out[count++] = "map_d";
    return count;
}

static bool maps_lie_alike(const rc_mtl_entry *entry)
{
    const rc_mtl_map *first = rc_mtl_first_map(entry);
    bool alike = true;
    for (const rc_mtl_map *map = entry->maps; map < entry->maps + RC_MAP_COUNT; map++)
        alike &= !map->texture || (map == &entry->maps[RC_MAP_D] && !rc_mtl_has_own_opacity_map(entry)) ||
                 (map->scale.u == first->scale.u && map->scale.v == first->scale.v &&
                  map->offset.u == first->offset.u && map->offset.v == first->offset.v &&
                  map->clamped == first->clamped);
    return alike;
}

#define ASK_FOR_FULL "; set the object's \"mtl\" to \"full\" to draw that"

static rc_status warn_of_entry(const rc_mtl_set *set, const rc_mtl_entry *entry, int *incomplete,
                               rc_error *err)
{
    const rc_warnings *warnings = set->loader->warnings;
    rc_text place = {""};
    rc_text_append(&place, "%s: material \"%.*s\"", set->path, RC_MIN(entry->name.length, 80),
                   entry->name.start);
    const bool textured = entry->used_with_uvs && entry->material.texture;
    if (entry->dissolve > 0 && entry->dissolve < 1)
        rc_warn(warnings, "%s: d %g is drawn opaque, as nothing can be translucent", place.text,
                entry->dissolve);
    if (set->reading == RC_FULL_MTL) {
        if (textured && entry->material.color == 0 && !entry->material.emission)
            rc_warn(warnings, "%s: Kd 0 tints its map_Kd black; write Kd 1 to show the texture", place.text);
        if (entry->used_with_uvs && !maps_lie_alike(entry))
            rc_warn(warnings, "%s: its maps differ in -s, -o or -clamp, and all take those of %s", place.text,
                    entry->maps[RC_MAP_KD].texture ? "map_Kd" : "map_d");
        return RC_OK;
    }
    const char *omissions[6];
    const int count = list_omissions(entry, omissions);
    rc_text list = {""};
    for (int i = 0; i < count; i++)
        rc_text_append(&list, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " and ", omissions[i]);
    if (count > 0 && ++*incomplete <= MAX_NAMED)
        rc_warn(warnings, "%s: is drawn without %s" ASK_FOR_FULL, place.text, list.text);
    rc_text_append(&place, ": is drawn without the holes in its map_Kd's alpha" ASK_FOR_FULL);
    return textured ? rc_loader_expect_holes(set->loader, entry->material.texture, false, place.text, err)
                    : RC_OK;
}

rc_status rc_mtl_warn_of_omissions(const rc_mtl_set *set, rc_error *err)
{
    int incomplete = 0;
    for (size_t i = 0; i < set->entries.count; i++)
        if (set->entries.items[i].used && set->entries.items[i].defined)
            RC_TRY(warn_of_entry(set, &set->entries.items[i], &incomplete, err));
    if (incomplete > MAX_NAMED)
        rc_warn(set->loader->warnings,
                "%s: in all, %d materials are drawn without something that would show" ASK_FOR_FULL,
                set->path, incomplete);
    return RC_OK;
}
