/* The oracle's triangles, by testing every one against every ray. */
#include "tests/oracle/oracle.h"

typedef struct meeting {
    const rc_triangle *triangle;
    double t, weights[3];
} meeting;

static meeting first_meeting(const rc_mesh *mesh, rc_vec3 from, rc_vec3 ray, double near, double far,
                             bool culling)
{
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
        if (third >= -1e-12 && second + third <= 1 + 1e-12 && depth > near && depth < best.t)
            best = (meeting){t, depth, {1 - second - third, second, third}};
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

static rc_color base_of(const rc_mesh *mesh, const meeting *m)
{
    const rc_material_instance *instance = &mesh->material_instances.items[m->triangle->material_instance];
    rc_vec3 color = {{0}}, uv = {{0}};
    for (int i = 0; i < 3; i++) {
        if (instance->vertex_colors)
            color = rc_vec_add(
                color, rc_vec_scale(channels(mesh->colors.items[m->triangle->positions[i]]), m->weights[i]));
        if (m->triangle->uvs[i] != RC_NO_INDEX) {
            uv.x += m->weights[i] * mesh->uvs.items[m->triangle->uvs[i]].u;
            uv.y += m->weights[i] * mesh->uvs.items[m->triangle->uvs[i]].v;
        }
    }
    if (instance->vertex_colors && !instance->material.texture)
        return rounded(color);
    const rc_color base =
        oracle_sample(&instance->material, uv.x, instance->clamped ? 1 - uv.y : -uv.y, instance->clamped);
    return instance->side_shaded && instance->material.texture ? rc_color_halved(base) : base;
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
        const rc_vec3 span = rc_vec_sub(light->at_eye ? view->pose->position : light->position, at),
                      l = rc_vec_unit(span);
        const bool shadows = scene->engine == RC_TRACE && scene->trace.shadows;
        if (rc_vec_dot(normal, l) <= 0 ||
            (shadows && first_meeting(&view->mesh, at, span, 1e-9, 1, false).triangle))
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
    return rc_vec(fmin(color.x, 255), fmin(color.y, 255), fmin(color.z, 255));
}

static rc_color follow(const oracle_view *view, const rc_pose *from, rc_vec3 ray, int bounces, bool mirrored);

static rc_vec3 shade(const oracle_view *view, rc_vec3 from, rc_vec3 ray, meeting m, int bounces)
{
    const rc_scene *scene = view->scene;
    const rc_material *material =
        &view->mesh.material_instances.items[m.triangle->material_instance].material;
    const bool cut = scene->engine == RC_TRACE && scene->samples == 1 && (scene->shading || !scene->fog);
    const rc_vec3 base = channels(rc_color_quantize(base_of(&view->mesh, &m), cut ? scene->color_bits : 8));
    const rc_vec3 at = rc_vec_add(from, rc_vec_scale(ray, m.t)), normal = normal_of(&view->mesh, &m, ray);
    const rc_vec3 to_viewer = rc_vec_scale(rc_vec_unit(ray), -1);
    const rc_vec3 own = scene->shading ? lit(view, material, base, at, normal, to_viewer) : base;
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
    const meeting m = first_meeting(&view->mesh, from->position, ray, from->near,
                                    from->far > 0 ? from->far : INFINITY, true);
    const oracle_hit hit = {m.t, m.triangle != NULL,
                            m.triangle ? rounded(shade(view, from->position, ray, m, bounces)) : 0};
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
    const double k = (pose->ortho > 0 ? pose->ortho : 2 * tan(pose->fov * M_PI / 360)) / scene->width;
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
