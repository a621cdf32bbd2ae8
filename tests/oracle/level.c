/* The oracle's levels, by following a ray from cell to cell. */
#include "core/scene/level/doors.h"
#include "tests/oracle/oracle.h"

static int texel_within(int64_t texel, int count, bool clamped)
{
    return (int)(clamped ? RC_CLAMP(texel, 0, count - 1) : rc_floor_mod(texel, count));
}

/* `x` and `y` are in texels from the middle of the first. */
static rc_color blended(const rc_image *texture, double x, double y, bool clamped)
{
    double sums[3] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const double column = floor(x) + (corner & 1), row = floor(y) + (corner >> 1);
        const rc_color texel = rc_image_color(texture, texel_within((int64_t)column, texture->width, clamped),
                                              texel_within((int64_t)row, texture->height, clamped));
        for (int i = 0; i < 3; i++)
            sums[i] += rc_color_channel(texel, i) * (1 - fabs(x - column)) * (1 - fabs(y - row));
    }
    return RC_RGB(lround(sums[0]), lround(sums[1]), lround(sums[2]));
}

rc_color oracle_sample(const rc_material *material, double u, double v, bool clamped)
{
    const rc_image *texture = material->texture;
    if (!texture)
        return material->color;
    if (material->filter == RC_BILINEAR)
        return blended(texture, u * texture->width - 0.5, v * texture->height - 0.5, clamped);
    const int x = (int)((u - floor(u)) * texture->width), y = (int)((v - floor(v)) * texture->height);
    return rc_image_color(texture, RC_MIN(x, texture->width - 1), RC_MIN(y, texture->height - 1));
}

/* In cells a unit of depth. Pitch moves the horizon. */
static rc_vec3 ray_through(const rc_scene *scene, const rc_pose *pose, double x, double y)
{
    const double radians = M_PI / 180, k = 2 * tan(pose->fov * radians / 2) / scene->width;
    const double from_middle = x - scene->width / 2.0;
    const double aside =
        scene->raycast.angular ? tan(from_middle * pose->fov * radians / scene->width) : k * from_middle;
    const double c = cos(pose->yaw * radians), s = sin(pose->yaw * radians);
    const rc_vec3 size = scene->level->cell_size;
    return rc_vec((c - s * aside) / size.x,
                  (tan(pose->pitch * radians) + k * (scene->height / 2.0 - y)) / size.y,
                  (s + c * aside) / size.z);
}

static double depth_leaving(double cell, double eye, double ray)
{
    return ray == 0 ? INFINITY : (cell + (ray > 0) - eye) / ray;
}

/* The door in that cell, if the ray meets it between those depths. */
static oracle_hit meet_door(const rc_level *level, rc_vec3 eye, rc_vec3 ray, int64_t x, int64_t z,
                            double from, double to)
{
    const rc_door *door =
        rc_level_door_at(level, rc_floor_mod(x, level->grid.width), rc_floor_mod(z, level->grid.depth));
    if (!door)
        return (oracle_hit){0};
    const bool x_face = door->x_face;
    const double depth = x_face ? ((double)x + 0.5 - eye.x) / ray.x : ((double)z + 0.5 - eye.z) / ray.z;
    const rc_vec3 at = rc_vec_add(eye, rc_vec_scale(ray, depth));
    const double u = (x_face ? at.z - (double)z : at.x - (double)x) -
                     ((const rc_door_keyframe *)door->track.keyframes)->open;
    if (!(depth >= from && depth <= to && u >= 0 && at.y <= 1))
        return (oracle_hit){0};
    const rc_color color = oracle_sample(&door->material, u, 1 - at.y, true);
    return (oracle_hit){depth, true, x_face && level->side_shade ? rc_color_halved(color) : color};
}

static oracle_hit follow(const rc_scene *scene, const rc_pose *pose, rc_vec3 ray)
{
    const rc_level *level = scene->level;
    const rc_vec3 size = level->cell_size;
    const rc_vec3 eye =
        rc_vec(pose->position.x / size.x, pose->position.y / size.y, pose->position.z / size.z);
    const double far = pose->far > 0 ? pose->far : level->wrap ? rc_level_default_far(level) : INFINITY;
    const double to_plane = depth_leaving(0, eye.y, ray.y);
    for (int64_t cell_x = (int64_t)floor(eye.x), cell_z = (int64_t)floor(eye.z);;) {
        const double to_x = depth_leaving((double)cell_x, eye.x, ray.x);
        const double to_z = depth_leaving((double)cell_z, eye.z, ray.z);
        const double depth = fmin(to_plane, fmin(to_x, to_z));
        const rc_vec3 at = rc_vec_add(eye, rc_vec_scale(ray, depth));
        const oracle_hit door = meet_door(level, eye, ray, cell_x, cell_z, pose->near, fmin(depth, far));
        if (door.found)
            return door;
        if (depth > far || (depth == to_plane && ray.y > 0 && !level->roof))
            return (oracle_hit){far};
        if (depth == to_plane)
            return (oracle_hit){
                depth, true, oracle_sample(ray.y > 0 ? &level->ceiling : &level->floor, at.x, at.z, false)};
        const bool x_face = to_x <= to_z;
        *(x_face ? &cell_x : &cell_z) += (x_face ? ray.x : ray.z) > 0 ? 1 : -1;
        if (!level->wrap && !rc_grid_holds(&level->grid, cell_x, cell_z))
            return (oracle_hit){far};
        const int type = rc_grid_at(&level->grid, rc_floor_mod(cell_x, level->grid.width),
                                    rc_floor_mod(cell_z, level->grid.depth));
        if (type && depth >= pose->near) {
            const double u = x_face ? (ray.x > 0 ? at.z : -at.z) : (ray.z > 0 ? -at.x : at.x);
            const rc_color color = oracle_sample(&level->walls[type], u - floor(u), 1 - at.y, true);
            return (oracle_hit){depth, true, x_face && level->side_shade ? rc_color_halved(color) : color};
        }
    }
}

rc_color oracle_level_color(const rc_scene *scene, const rc_pose *pose, double x, double y)
{
    const rc_vec3 ray = ray_through(scene, pose, x, y), size = scene->level->cell_size;
    return oracle_final_color(scene, pose, rc_vec(ray.x * size.x, ray.y * size.y, ray.z * size.z),
                              follow(scene, pose, ray));
}
