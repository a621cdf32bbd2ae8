/* The oracle's triangles, by testing every one against every ray. */
#include "tests/oracle/oracle.h"

typedef struct meeting {
    const rc_triangle *triangle;
    double t, weights[3];
} meeting;

/* With v growing downward. */
static rc_uv uv_of(const rc_mesh *mesh, const meeting *m)
{
    rc_uv uv = {0, 1};
    for (int i = 0; i < 3 && m->triangle->uvs[i] != RC_NO_INDEX; i++) {
        uv.u += m->weights[i] * mesh->uvs.items[m->triangle->uvs[i]].u;
        uv.v -= m->weights[i] * mesh->uvs.items[m->triangle->uvs[i]].v;
    }
    return uv;
}

static meeting first_meeting(const oracle_view *view, rc_vec3 from, rc_vec3 ray, double near, double far,
                             bool culling)
{
    const rc_mesh *mesh = &view->mesh;
    meeting best = {.t = far};
    for (const rc_triangle *t = mesh->triangles.items; t < mesh->triangles.items + mesh->triangles.count;
         t++) {
        const rc_vec3 *p = mesh->positions.items, a = p[t->positions[0]];
        const rc_vec3 ab = rc_vec_sub(p[t->positions[1]], a), ac = rc_vec_sub(p[t->positions[2]], a);
        const rc_vec3 across = rc_vec_cross(ray, ac), offset = rc_vec_sub(from, a);
        const double facing = rc_vec_dot(ab, across), second = rc_vec_dot(offset, across) / facing;
        if (!(second >= -1e-12 && second <= 1) ||
            (culling && facing < 0 && mesh->material_instances.items[t->material_instance].cull))
            continue;
        const rc_vec3 up = rc_vec_cross(offset, ab);
        const double third = rc_vec_dot(ray, up) / facing, depth = rc_vec_dot(ac, up) / facing;
        const meeting m = {t, depth, {1 - second - third, second, third}};
        if (third >= -1e-12 && second + third <= 1 + 1e-12 && depth > near && depth < best.t &&
            !oracle_is_hole(view, t->material_instance, uv_of(mesh, &m)))
            best = m;
    }
    return best;
}

static rc_vec3 channels(rc_color color)
{
    return rc_vec(rc_color_channel(color, 0), rc_color_channel(color, 1), rc_color_channel(color, 2));
}

static rc_color rounded(rc_vec3 color)
{
    return RC_RGB(lround(color.x), lround(color.y), lround(color.z));
}

static rc_vec3 product(rc_vec3 a, rc_vec3 b)
{
    return rc_vec(a.x * b.x / 255, a.y * b.y / 255, a.z * b.z / 255);
}

static rc_color base_of(const oracle_view *view, const meeting *m, const rc_uv pixel[2])
{
    const rc_mesh *mesh = &view->mesh;
    const rc_material_instance *instance = &mesh->material_instances.items[m->triangle->material_instance];
    const rc_material *material = &instance->material;
    rc_vec3 base = oracle_base_texel(view, m->triangle->material_instance, uv_of(mesh, m), pixel),
            corners = {{0}};
    if (instance->side_shaded)
        base = channels(rc_color_halved(rounded(base)));
    for (int i = 0; i < 3 && instance->vertex_colors; i++)
        corners = rc_vec_add(
            corners, rc_vec_scale(channels(mesh->colors.items[m->triangle->positions[i]]), m->weights[i]));
    if (instance->vertex_colors)
        base = product(base, corners);
    if (material->tinted || !(material->texture || instance->vertex_colors))
        base = product(base, channels(material->color));
    return rounded(base);
}

static double pixel_size(const oracle_view *view)
{
    const rc_pose *pose = view->pose;
    return (pose->ortho > 0 ? pose->ortho : 2 * tan(pose->fov * M_PI / 360)) / view->scene->width;
}

/* How the texture coordinates change when the point moves by `step`, and then along `ray` into the plane. */
static rc_uv change_of_uv(const rc_mesh *mesh, const rc_triangle *triangle, rc_vec3 step, rc_vec3 ray)
{
    const rc_vec3 *p = mesh->positions.items, a = p[triangle->positions[0]];
    const rc_vec3 ab = rc_vec_sub(p[triangle->positions[1]], a),
                  ac = rc_vec_sub(p[triangle->positions[2]], a);
    const double facing = rc_vec_dot(ab, rc_vec_cross(ray, ac));
    const double second = rc_vec_dot(step, rc_vec_cross(ray, ac)) / facing,
                 third = rc_vec_dot(ray, rc_vec_cross(step, ab)) / facing;
    const rc_uv change = uv_of(mesh, &(meeting){triangle, 0, {-second - third, second, third}});
    return (rc_uv){change.u, change.v - 1};
}

/* A sample's sides in the texture. In a mirror, they are a cone's longest axis laid along u, and along v. */
static void find_pixel_sides(const oracle_view *view, rc_vec3 from, rc_vec3 ray, const meeting *m,
                             bool mirrored, rc_uv sides[2])
{
    const rc_mesh *mesh = &view->mesh;
    const rc_pose *pose = view->pose;
    const double size = pixel_size(view) / view->scene->samples;
    if (!mirrored) {
        const rc_basis basis = rc_pose_basis(pose);
        for (int i = 0; i < 2; i++)
            sides[i] = change_of_uv(
                mesh, m->triangle,
                rc_vec_scale(i ? basis.up : basis.right, pose->ortho > 0 ? size : size * m->t), ray);
        return;
    }
    const rc_vec3 normal = rc_vec_unit(rc_triangle_cross(mesh, m->triangle));
    const double path = rc_vec_length(rc_vec_sub(from, pose->position)) + m->t * rc_vec_length(ray);
    const double width = (pose->ortho > 0 ? size : size * path) / fabs(rc_vec_dot(normal, rc_vec_unit(ray)));
    rc_uv squares = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const rc_uv change = change_of_uv(mesh, m->triangle, rc_vec(axis == 0, axis == 1, axis == 2), normal);
        squares = (rc_uv){squares.u + change.u * change.u, squares.v + change.v * change.v};
    }
    sides[0] = (rc_uv){width * sqrt(squares.u), 0};
    sides[1] = (rc_uv){0, width * sqrt(squares.v)};
}

static rc_vec3 normal_of(const rc_mesh *mesh, const meeting *m, rc_vec3 ray)
{
    const rc_vec3 *p = mesh->positions.items, a = p[m->triangle->positions[0]];
    const rc_vec3 front = rc_vec_cross(rc_vec_sub(p[m->triangle->positions[1]], a),
                                       rc_vec_sub(p[m->triangle->positions[2]], a));
    rc_vec3 normal = m->triangle->normals[0] == RC_NO_INDEX ? front : rc_vec(0, 0, 0);
    for (int i = 0; i < 3 && m->triangle->normals[0] != RC_NO_INDEX; i++)
        normal =
            rc_vec_add(normal, rc_vec_scale(mesh->normals.items[m->triangle->normals[i]], m->weights[i]));
    return rc_vec_scale(rc_vec_unit(normal), rc_vec_dot(front, ray) > 0 ? -1 : 1);
}

static rc_vec3 reflected(rc_vec3 away, rc_vec3 normal)
{
    return rc_vec_sub(rc_vec_scale(normal, 2 * rc_vec_dot(normal, away)), away);
}

static rc_vec3 lit(const oracle_view *view, const rc_material *material, rc_vec3 base, rc_vec3 at,
                   rc_vec3 normal, rc_vec3 to_viewer)
{
    const rc_scene *scene = view->scene;
    rc_vec3 color = rc_vec_scale(base, material->ambient);
    for (const rc_light *light = scene->lights; light < scene->lights + scene->light_count; light++) {
        const rc_vec3 span = light->directional
                                 ? rc_vec_scale(
                                       rc_vec_unit(light->direction),
                                       -rc_vec_length(rc_vec_sub(scene->bounds.high, scene->bounds.low)))
                                 : rc_vec_sub(light->at_eye ? view->pose->position : light->position, at),
                      l = rc_vec_unit(span);
        const bool shadows = scene->engine == RC_TRACE && scene->trace.shadows;
        if (rc_vec_dot(normal, l) <= 0 ||
            (shadows &&
             first_meeting(view, at, span, 1e-9, light->directional ? INFINITY : 1, false).triangle))
            continue;
        const double aligned = material->model == RC_PHONG
                                   ? rc_vec_dot(reflected(l, normal), to_viewer)
                                   : rc_vec_dot(normal, rc_vec_unit(rc_vec_add(l, to_viewer)));
        const double strength = light->intensity / (light->inverse_square ? rc_vec_dot(span, span) : 1);
        for (int i = 0; i < 3; i++)
            color.axis[i] += strength * rc_color_channel(light->color, i) / 255 *
                             (base.axis[i] * material->diffuse * rc_vec_dot(normal, l) +
                              255 * material->specular * pow(fmax(aligned, 0), material->shininess));
    }
    return color;
}

static rc_color follow(const oracle_view *view, const rc_pose *from, rc_vec3 ray, int bounces, bool mirrored);

static rc_vec3 shade(const oracle_view *view, rc_vec3 from, rc_vec3 ray, meeting m, int bounces,
                     bool mirrored)
{
    const rc_scene *scene = view->scene;
    const rc_material *material =
        &view->mesh.material_instances.items[m.triangle->material_instance].material;
    const bool cut = scene->engine == RC_TRACE && scene->samples == 1 && (scene->shading || !scene->fog);
    rc_uv pixel[2];
    find_pixel_sides(view, from, ray, &m, mirrored, pixel);
    const rc_vec3 base = channels(rc_color_quantize(base_of(view, &m, pixel), cut ? scene->color_bits : 8));
    const rc_vec3 at = rc_vec_add(from, rc_vec_scale(ray, m.t)), normal = normal_of(&view->mesh, &m, ray);
    const rc_vec3 to_viewer = rc_vec_scale(rc_vec_unit(ray), -1);
    const rc_vec3 emission =
        product(channels(material->emission),
                oracle_emission_texel(view, m.triangle->material_instance, uv_of(&view->mesh, &m), pixel));
    const rc_vec3 sum =
        rc_vec_add(scene->shading ? lit(view, material, base, at, normal, to_viewer) : base, emission);
    const rc_vec3 own = rc_vec(fmin(sum.x, 255), fmin(sum.y, 255), fmin(sum.z, 255));
    if (bounces == 0 || material->reflect == 0)
        return own;
    const rc_vec3 onward = rc_vec_scale(reflected(to_viewer, normal), m.t * rc_vec_length(ray));
    const rc_pose mirror = {.position = at, .yaw = view->pose->yaw, .near = 1e-9};
    return rc_vec_add(
        rc_vec_scale(own, 1 - material->reflect),
        rc_vec_scale(channels(follow(view, &mirror, onward, bounces - 1, true)), material->reflect));
}

/* Only the eye's own rays have fog. */
static rc_color follow(const oracle_view *view, const rc_pose *from, rc_vec3 ray, int bounces, bool mirrored)
{
    const meeting m =
        first_meeting(view, from->position, ray, from->near, from->far > 0 ? from->far : INFINITY, true);
    const oracle_hit hit = {m.t, m.triangle != NULL,
                            m.triangle ? rounded(shade(view, from->position, ray, m, bounces, mirrored)) : 0};
    if (!mirrored || !view->scene->fog)
        return oracle_final_color(view->scene, from, ray, hit);
    rc_scene clear = *view->scene;
    clear.fog = NULL;
    return oracle_final_color(&clear, from, ray, hit);
}

rc_color oracle_triangle_color(const oracle_view *view, double x, double y)
{
    const rc_scene *scene = view->scene;
    const rc_pose *pose = view->pose;
    const rc_basis basis = rc_pose_basis(pose);
    const double k = pixel_size(view);
    const rc_vec3 aside = rc_vec_add(rc_vec_scale(basis.right, k * (x - scene->width / 2.0)),
                                     rc_vec_scale(basis.up, k * (scene->height / 2.0 - y)));
    rc_pose from = *pose;
    rc_vec3 ray = basis.forward;
    if (pose->ortho > 0)
        from.position = rc_vec_add(from.position, aside);
    else
        ray = rc_vec_add(ray, aside);
    return follow(view, &from, ray, scene->engine == RC_TRACE ? scene->trace.bounces : 0, false);
}
