/* The oracle's sprites, fog and sky, which are the same over a level and over triangles. */
#include "tests/oracle/oracle.h"

static void meet_sprite(const rc_scene *scene, const rc_pose *pose, rc_vec3 ray, rc_sprite sprite,
                        oracle_hit *hit)
{
    const rc_vec3 ahead = rc_vec(cos(pose->yaw * M_PI / 180), 0, sin(pose->yaw * M_PI / 180));
    const rc_vec3 offset = rc_vec_sub(sprite.position, pose->position);
    const double depth = rc_vec_dot(offset, ahead) / rc_vec_dot(ray, ahead);
    if (!(depth > pose->near && depth < hit->depth))
        return;
    const rc_vec3 at = rc_vec_sub(rc_vec_scale(ray, depth), offset);
    const double u = 0.5 + (at.z * ahead.x - at.x * ahead.z) / sprite.width, v = 1 - at.y / sprite.height;
    if (!(u >= 0 && u < 1 && v >= 0 && v < 1))
        return;
    const rc_image *picture = scene->sprites.pictures.items[sprite.picture];
    const uint8_t *texel = rc_image_at(picture, (int)(u * picture->width), (int)(v * picture->height));
    if (picture->channels == 3 || texel[3] >= 128)
        *hit = (oracle_hit){depth, true, RC_RGB(texel[0], texel[1], texel[2])};
}

static rc_color sky_color(const rc_image *sky, rc_vec3 ray)
{
    const double turns = atan2(ray.z, ray.x) / (2 * M_PI);
    const double y = sky->height / 2.0 - ray.y / hypot(ray.x, ray.z) * sky->width / (2 * M_PI);
    return rc_image_color(sky, (int)((turns - floor(turns)) * sky->width) % sky->width,
                          (int)RC_CLAMP(y, 0, sky->height - 1));
}

rc_color oracle_final_color(const rc_scene *scene, const rc_pose *pose, rc_vec3 ray, oracle_hit hit)
{
    const bool wraps = scene->level && scene->level->wrap;
    const int copies = wraps ? 4 : 0;
    const rc_vec3 period = wraps ? rc_level_extent(scene->level) : rc_vec(0, 0, 0);
    for (size_t i = 0; i < scene->sprites.tracks.count; i++)
        for (int z = -copies; z <= copies; z++)
            for (int x = -copies; x <= copies; x++) {
                rc_sprite sprite = rc_sprite_at(&scene->sprites, i, 0);
                sprite.position = rc_vec_add(sprite.position, rc_vec(x * period.x, 0, z * period.z));
                meet_sprite(scene, pose, ray, sprite, &hit);
            }
    if (!hit.found)
        return scene->sky ? sky_color(scene->sky, ray) : scene->background;
    const rc_fog *fog = scene->fog;
    if (!fog)
        return hit.color;
    const double share = RC_CLAMP((hit.depth - fog->start) / (fog->end - fog->start), 0, 1);
    rc_color mixed = 0;
    for (int i = 0; i < 3; i++)
        mixed |= (rc_color)lround(rc_color_channel(hit.color, i) * (1 - share) +
                                  rc_color_channel(fog->color, i) * share)
                 << 8 * i;
    return mixed;
}
