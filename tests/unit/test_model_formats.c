/* One random model, saved in every format, must give one picture. */
#include "core/scene/model/decimal_fast.h"
#include "tests/unit/model_files.h"

/* Large enough that the files slide through their window, and that a soup is welded. */
enum { SIDE = 92, VERTICES = SIDE * SIDE, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1), CORNERS = 3 * TRIANGLES };

typedef struct vertex {
    float position[3], normal[3];
} vertex;

static vertex vertices[VERTICES];
static uint32_t corners[CORNERS];

static void make_terrain(void)
{
    seed_random(19);
    for (int i = 0, count = 0; i < VERTICES; i++) {
        const int x = i % SIDE, z = i / SIDE;
        vertices[i] = (vertex){{(float)x / 7, (float)random_real(-0.1, 0.1), (float)z / 7},
                               {(float)random_real(-1, 1), 1, 0}};
        const int square[6] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        for (int j = 0; j < 6 && x + 1 < SIDE && z + 1 < SIDE; j++)
            corners[count++] = (uint32_t)square[j];
    }
}

static void print_three(FILE *file, const char *before, const char *format, const float *numbers)
{
    fputs(before, file);
    for (int i = 0; i < 3; i++)
        fprintf(file, format, (double)numbers[i]);
}

static void save_obj(FILE *file, int form)
{
    for (int i = 0; i < VERTICES; i++) {
        print_three(file, "\nv", " %.17g", vertices[i].position);
        print_three(file, "\nvn", " %.17g", vertices[i].normal);
    }
    for (int i = 0; i < CORNERS; i++)
        fprintf(file, "%s %u//%u", i % 3 ? "" : "\nf", corners[i] + 1, corners[i] + 1);
}

static void save_stl(FILE *file, int binary)
{
    fprintf(file, "%-80s", "solid terrain");
    if (binary)
        PUT(file, uint32_t, TRIANGLES, false);
    for (int i = 0; i < CORNERS; i++) {
        const float *position = vertices[corners[i]].position;
        if (binary) {
            fwrite((char[12]){0}, 1, i % 3 == 0 ? 12 : 0, file);
            fwrite(position, sizeof *position, 3, file);
            fwrite((char[2]){0}, 1, i % 3 == 2 ? 2 : 0, file);
            continue;
        }
        /* Upper case takes the slow path. */
        fputs(i % 3 ? "" : i % 100 ? "\r\n facet normal 0 0 0\r\n  outer loop" : "\nFACET\nOUTER LOOP", file);
        print_three(file, "\r\n\tvertex", i % 2 ? " %.8e" : "  %.9g", position);
        fputs(i % 3 == 2 ? "\r\n  endloop\r\n endfacet" : "", file);
    }
    fputs(binary ? "" : "\nendsolid", file);
}

/* The last form is a soup. */
static void save_ply(FILE *file, int form)
{
    static const char *const FORMS[] = {"ascii", "binary_little_endian", "binary_big_endian",
                                        "binary_little_endian"};
    const bool soup = form == 3, big = form == 2;
    fprintf(file,
            "ply\nformat %s 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"
            "property float nx\nproperty float ny\nproperty float nz\nelement face %d\n"
            "property list uchar uint vertex_indices\nend_header\n",
            FORMS[form], soup ? CORNERS : VERTICES, TRIANGLES);
    for (uint32_t i = 0; i < (soup ? CORNERS : VERTICES); i++) {
        const vertex *at = &vertices[soup ? corners[i] : i];
        for (int j = 0; j < 6; j++)
            if (form)
                PUT(file, float, (j < 3 ? at->position : at->normal)[j % 3], big);
            else
                fprintf(file, "%.9g%c", (double)(j < 3 ? at->position : at->normal)[j % 3],
                        j < 5 ? ' ' : '\n');
    }
    for (uint32_t i = 0; i < CORNERS; i++) {
        fputs(i % 3 ? "" : form ? "\3" : "\n3", file);
        if (form)
            PUT(file, uint32_t, soup ? i : corners[i], big);
        else
            fprintf(file, " %u", corners[i]);
    }
}

static void save_gltf(FILE *file, int glb)
{
    write_bytes("vertices.bin", vertices, sizeof vertices);
    write_bytes("corners.bin", corners, sizeof corners);
    write_text(
        "json",
        text_of("{'asset': {'version': '2.0'}, 'buffers': [{%s'byteLength': %zu}, {'uri': 'corners.bin', "
                "'byteLength': %zu}],"
                "'bufferViews': [{'buffer': 0, 'byteLength': %zu, 'byteStride': 24}, {'buffer': 1, "
                "'byteLength': %zu}], 'accessors': ["
                "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': %d},"
                "{'bufferView': 0, 'byteOffset': 12, 'componentType': 5126, 'type': 'VEC3', 'count': %d},"
                "{'bufferView': 1, 'componentType': 5125, 'type': 'SCALAR', 'count': %d}], 'nodes': "
                "[{'mesh': 0}],"
                "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}, 'indices': 2}]}]}",
                glb ? "" : "'uri': 'vertices.bin', ", sizeof vertices, sizeof corners, sizeof vertices,
                sizeof corners, VERTICES, VERTICES, CORNERS));
    if (glb)
        fwrite((uint32_t[]){0x46546c67, 2, 1028 + sizeof vertices, 1000, 0x4e4f534a}, 4, 5, file);
    fprintf(file, "%-1000s", (const char *)bytes_of("json").data);
    if (glb) {
        fwrite((uint32_t[]){sizeof vertices, 0x004e4942}, 4, 2, file);
        fwrite(vertices, sizeof vertices, 1, file);
    }
}

static void every_format_gives_the_same_picture(void **state)
{
    static const struct {
        const char *path;
        void (*save)(FILE *, int);
        int form;
    } FILES[] = {{"a.obj", save_obj, 0},    {"a.stl", save_stl, 0},   {"B.STL", save_stl, 1},
                 {"a.ply", save_ply, 0},    {"b.ply", save_ply, 1},   {"C.PLY", save_ply, 2},
                 {"soup.ply", save_ply, 3}, {"a.gltf", save_gltf, 0}, {"A.GLB", save_gltf, 1}};
    static const char *const NORMALS[] = {"flat", "file", "smooth"};
    rc_image expected[3];
    make_terrain();
    for (size_t i = 0; i < RC_COUNT(FILES); i++) {
        FILE *file = create(FILES[i].path);
        FILES[i].save(file, FILES[i].form);
        assert_int_equal(fclose(file), 0);
        /* A soup has no shared vertices to smooth over. */
        for (int j = 0; j < (FILES[i].form == 3 ? 2 : 3); j++) {
            const rc_scene *scene =
                load(text_of("{'size': [160, 120], 'objects': [{'file': '%s', 'normals': '%s'}]}",
                             FILES[i].path, NORMALS[j]));
            assert_string_equal(warned, "");
            assert_int_equal(scene->objects.positions.count, VERTICES);
            const rc_image picture = draw(scene, 0);
            if (i == 0)
                expected[j] = picture;
            if (count_differences(&picture, &expected[j == 1 && FILES[i].save == save_stl ? 0 : j], 0))
                give_up("%s differs with %s normals", FILES[i].path, NORMALS[j]);
        }
    }
    for (int j = 0; j < 3; j++)
        assert_true(count_differences(&expected[j], &expected[(j + 1) % 3], 0) > 1000);
}

static void the_fast_path_reads_numbers_exactly(void **state)
{
    static const char *const FORMATS[] = {"%.*f", "%.*e", "%.*g", "%+.*E"};
    seed_random(20);
    for (int i = 0; i < 50000; i++) {
        char text[128] = "";
        snprintf(text, 100, FORMATS[i % 4], random_int(0, 19),
                 ldexp(random_real(-1, 1), random_int(-80, 40)));
        double found;
        assert_ptr_equal(rc_read_real(text, &found), text + strlen(text));
        if (found != strtod(text, NULL))
            give_up("%s gives %.17g", text, found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_picture),
        cmocka_unit_test(the_fast_path_reads_numbers_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
