#include "tests/support/triangles.h"

#include "tests/support/levels.h"

static rc_vec3 random_vector(double reach)
{
    rc_vec3 vector;
    for (int i = 0; i < 3; i++)
        vector.axis[i] = random_real(-reach, reach);
    return vector;
}

static const char *point_text(rc_vec3 point)
{
    return text_of("[%.17g, %.17g, %.17g]", point.x, point.y, point.z);
}

const char *random_point(double reach)
{
    return point_text(random_vector(reach));
}

const char *random_triangles(int count, double reach, double size)
{
    const char *list = "";
    for (int i = 0; i < count; i++) {
        const rc_vec3 middle = random_vector(reach);
        const char *corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = point_text(rc_vec_add(middle, random_vector(size)));
        list = text_of("%s%s[%s, %s, %s]", list, i ? ", " : "", corners[0], corners[1], corners[2]);
    }
    return text_of("[%s]", list);
}

void write_ball(const char *path, int rings, bool colored)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    const int around = 2 * rings;
    for (int ring = 0; ring <= rings; ring++)
        for (int i = 0; i < around; i++) {
            const double down = M_PI * ring / rings, turn = 2 * M_PI * i / around;
            const bool pole = ring == 0 || ring == rings;
            const double radius = pole ? 1 : random_real(1 - 0.5 / rings, 1 + 0.5 / rings),
                         out = pole ? 0 : radius * sin(down);
            fprintf(file, "v %.9f %.9f %.9f", out * cos(turn), radius * cos(down), out * sin(turn));
            for (int channel = 0; colored && channel < 3; channel++)
                fprintf(file, " %.3f", random_real(0, 1));
            fprintf(file, "\nvt %.6f %.6f\n", 0.6 * cos(turn) - 0.2, 1.3 * ring / rings);
        }
    for (int i = 0; i < rings * around; i++) {
        const int a = i + 1, b = i - i % around + (i + 1) % around + 1, c = b + around, d = a + around;
        fprintf(file, "f %d/%d %d/%d %d/%d\nf %d/%d %d/%d %d/%d\n", a, a, b, b, c, c, a, a, c, c, d, d);
    }
    fclose(file);
}

static const char *random_material(bool glossy, bool textured)
{
    const uint32_t color = random_bits() >> 8;
    const double ambient = random_real(0, 0.3), diffuse = random_real(0.4, 1),
                 reflect = random_int(0, 2) * 0.35;
    const double specular = glossy ? random_real(0, 0.9) : 0, shininess = pow(2, random_real(0, 8));
    return text_of("{'color': '#%06x', %s 'ambient': %g, 'diffuse': %g, 'specular': %g, 'shininess': %g,"
                   "'model': '%s', 'reflect': %g}",
                   color, glossy && textured ? "'texture': 'noise.png'," : "", ambient, diffuse, specular,
                   shininess, random_int(0, 1) ? "phong" : "blinn", reflect);
}

static const char *random_lights(int count, double unit, bool falloff)
{
    const char *list = "";
    for (int i = 0; i < count; i++) {
        const char *position = point_text(rc_vec_scale(rc_vec_add(random_vector(3), rc_vec(0, 4, 0)), unit));
        const bool fades = falloff && random_int(0, 1);
        list = text_of("%s%s{'position': %s, 'color': '#%06x', 'falloff': '%s', 'intensity': %g}", list,
                       i ? ", " : "", position, random_bits() >> 8 | 0x808080,
                       fades ? "inverse-square" : "none", fades ? 12 * unit * unit : 1.0 / count);
    }
    return list;
}

const rc_scene *random_triangle_scene(int seed, triangle_recipe recipe)
{
    seed_random(seed);
    const double unit = recipe.unit;
    write_noise_texture("noise.png", 32, 32, 5000);
    write_ball("ball.obj", 5, false);
    write_ball("colored.obj", 4, recipe.glossy);
    write_text(
        "floor.obj",
        "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nvt -1 -1\nvt -1 2\nvt 2 2\nvt 2 -1\nf 1/1 2/2 3/3 4/4\n");
    const char *materials[3];
    for (int i = 0; i < 3; i++)
        materials[i] = random_material(recipe.glossy, i < 2);
    const char *turned = random_point(180), *loose = random_triangles(8, 1.5 * unit, unit);
    const char *objects =
        text_of("{'file': 'ball.obj', 'scale': %g, 'rotate': %s, 'normals': '%s', 'material': %s},"
                "{'file': 'floor.obj', 'scale': %g, 'translate': [0, %g, 0], 'material': %s},"
                "{'file': 'colored.obj', 'scale': [%g, %g, %g], 'translate': [%g, 0, %g]},"
                "{'triangles': %s, 'cull': %s, 'material': %s}",
                unit, turned, recipe.glossy ? "smooth" : "flat", materials[0], unit, -1.2 * unit,
                materials[1], -0.5 * unit, 0.8 * unit, 0.4 * unit, 1.6 * unit, unit, loose,
                seed % 2 ? "true" : "false", materials[2]);
    const char *lights = random_lights(recipe.glossy ? 3 : 1, unit, recipe.glossy);
    const double turn = random_real(0, 7), height = random_real(-1, 2.5), fov = random_real(30, 110);
    const char *eye = point_text(rc_vec_scale(rc_vec(3.4 * cos(turn), height, 3.4 * sin(turn)), unit));
    return scene_of(text_of(
        "{'size': [320, 200], 'background': '#123456', %s 'camera': {'position': %s, 'look_at': [0, 0, 0],"
        "'up': [0.2, 1, 0], 'fov': %g %s}, 'lights': [%s], 'objects': [%s]}",
        recipe.extra, eye, fov, seed % 4 == 3 ? text_of(", 'near': %g, 'far': %g", 2.6 * unit, 7 * unit) : "",
        lights, objects));
}

long drawn_pixels(const rc_scene *scene)
{
    const rc_image picture = draw_with_every_isa(scene, 0);
    const long drawn = picture.width * picture.height -
                       count_pixels_of(&picture, rc_color_quantize(scene->background, scene->color_bits));
    release();
    return drawn;
}
