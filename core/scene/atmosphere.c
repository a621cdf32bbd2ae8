#include "core/scene/atmosphere.h"

#include "core/scene/point_type.h"

static const rc_field FOG_FIELDS[] = {
    {"color", RC_COLOR, "\"#000000\"", "What far surfaces and sprites fade to."},
    {"start", RC_NUMBER(0, RC_MAX_COORDINATE), "0", "The depth along the view at which it begins."},
    {"end", RC_POSITIVE(RC_MAX_COORDINATE), RC_REQUIRED, "The depth from which only its colour shows."},
    {0},
};

static const rc_field SKY_FIELDS[] = {
    {"texture", RC_PATH, RC_REQUIRED, "A panorama of one turn, with the horizon across its middle."},
    RC_REGION_FIELD,
    {0},
};

const rc_type rc_fog_type = {RC_KIND_RECORD, .name = "fog", .fields = FOG_FIELDS};
const rc_type rc_sky_type = {RC_KIND_EITHER, .item = RC_PATH, .other = RC_RECORD("sky", SKY_FIELDS)};

rc_status rc_fog_read(rc_arena *arena, const rc_json *file, const cJSON *item, const rc_fog **out,
                      rc_error *err)
{
    if (!item)
        return RC_OK;
    rc_fog *fog;
    RC_NEW(arena, fog, 1, err);
    *fog = (rc_fog){rc_json_color(item, "color"), rc_json_number(item, "start"), rc_json_number(item, "end")};
    *out = fog;
    if (fog->end <= fog->start)
        return rc_bad_json(err, file, item, "\"end\" (%g) must be above \"start\" (%g)", fog->end,
                           fog->start);
    return RC_OK;
}

rc_status rc_sky_read(rc_loader *loader, const rc_json *file, const cJSON *item, const rc_image **out,
                      rc_error *err)
{
    if (!item)
        return RC_OK;
    return rc_loader_read_texture(loader, file, cJSON_IsString(item) ? item : rc_json_get(item, "texture"),
                                  rc_json_get(item, "region"), false, out, err);
}
