#include "tests/unit/model_files.h"

#define TEXT "ply\nformat ascii 1.0\n"
#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define RGB(type) "property " type " red\nproperty " type " green\nproperty " type " blue\n"
#define CORNERS "property list uchar int vertex_indices\n"
#define SQUARE "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define ONE_FACE TEXT "element vertex 4\n" XYZ "element face 1\n" CORNERS "end_header\n"

static const rc_mesh *mesh_of(const char *text)
{
    write_text("model.ply", text);
    return mesh_at("model.ply");
}

static void every_type_is_read_in_both_byte_orders(void **state)
{
    for (int big = 0; big < 2; big++) {
        FILE *file = create("model.ply");
        const char *end = big ? "\r\n" : "\r";
        const char *const lines[] = {"ply",
                                     big ? "format binary_big_endian 1.0" : "format binary_little_endian 1.0",
                                     "element vertex 3",
                                     "property int8 x",
                                     "property list ushort double skipped",
                                     "property short y",
                                     "property float64 z",
                                     "property uint16 red",
                                     "property uint16 green",
                                     "property uint16 blue",
                                     "element face 1",
                                     "property float quality",
                                     "property list int32 uint vertex_index",
                                     "end_header"};
        for (size_t i = 0; i < RC_COUNT(lines); i++)
            fprintf(file, "%s%s", lines[i], end);
        for (int i = 0; i < 3; i++) {
            PUT(file, int8_t, '\n' - 10 * i, big);
            PUT(file, uint16_t, i, big);
            for (int j = 0; j < i; j++)
                PUT(file, double, 7, big);
            PUT(file, int16_t, -300 * i, big);
            PUT(file, double, 0.1 * i, big);
            for (int j = 0; j < 3; j++)
                PUT(file, uint16_t, 257 * (100 * j + i), big);
        }
        PUT(file, float, 1, big);
        for (int i = 3; i >= 0; i--)
            PUT(file, int32_t, i, big);
        assert_int_equal(fclose(file), 0);
        const rc_mesh *mesh = mesh_at("model.ply");
        assert_indices(mesh->triangles.items[0].positions, 2, 1, 0);
        assert_point(mesh->positions.items[0], 10, 0, 0);
        assert_point(mesh->positions.items[2], -10, -600, 0.2);
        assert_int_equal(mesh->colors.items[2], RC_RGB(2, 102, 202));
        assert_true(instance_of(mesh, 0)->vertex_colors);
        assert_string_equal(warned, "");
        assert_refused_when_cut("model.ply");
    }
}

static void faces_may_be_concave_and_come_first(void **state)
{
    const rc_mesh *mesh = mesh_of(
        "\xef\xbb\xbfPLY \r\nformat ascii 1.0\r\n\r\ncomment end_header\r\nobj_info a\r\nelement face "
        "1\r\n" CORNERS "element vertex 4\n" XYZ "property float nx\nproperty float ny\nproperty float nz\n"
        "property float s\nproperty float t\nend_header\r\n4 0 1 2 3 \r\n\r\n"
        "0 0 0 0 1 1 0 0\n2 1 0 0 1 1 0.5 0.25\n4 0 0 0 1 1 0 0\n\t2 3 0 0 1 1 0 0");
    for (size_t i = 0; i < 2; i++) {
        const rc_triangle *triangle = &mesh->triangles.items[i];
        assert_point(area_of(mesh, i), 0, 0, 2);
        assert_memory_equal(triangle->normals, triangle->positions, sizeof triangle->normals);
        assert_memory_equal(triangle->uvs, triangle->positions, sizeof triangle->uvs);
    }
    assert_true(mesh->uvs.items[1].u == 0.5 && mesh->uvs.items[1].v == 0.25);
    assert_string_equal(warned, "");
}

static void strips_edges_and_clouds_are_read(void **state)
{
    const rc_mesh *mesh =
        mesh_of(TEXT "element vertex 4\n" XYZ "element tristrips 1\nproperty list int int vertex_indices\n"
                     "element edge 1\nproperty int vertex1\nproperty int vertex2\n" RGB(
                         "uchar") "end_header\n" SQUARE "8 0 1 3 2 -1 1 2 3\n3 1 9 8 7\n");
    assert_int_equal(mesh->triangles.count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_point(area_of(mesh, i), 0, 0, 0.5);
    assert_true(mesh->lines.count == 1 && mesh->lines.items[0].positions[0] == 3);
    assert_int_equal(mesh->material_instances.items[mesh->lines.items[0].material_instance].material.color,
                     RC_RGB(9, 8, 7));
    mesh = mesh_of(TEXT "element vertex 3\n" XYZ "element face 0\nend_header\n0 0 0\nnan nan nan\n1 2 3\n");
    assert_true(mesh->lines.count == 2 && mesh->lines.items[1].positions[1] == 2);
    assert_warned("1 of the positions");
}

static void real_colours_run_to_1_or_to_255(void **state)
{
#define CLOUD TEXT "element vertex 2\n" XYZ RGB("float") "end_header\n0 0 0 1 0.2 0\n"
    assert_int_equal(mesh_of(CLOUD "0 0 1 0 0 1")->colors.items[0], RC_RGB(255, 51, 0));
    assert_int_equal(mesh_of(CLOUD "0 0 1 0 0 200")->colors.items[0], RC_RGB(1, 0, 0));
    const rc_mesh *mesh = mesh_of(CLOUD "0 0 1 0 -nan(ind) 200");
    assert_true(mesh->colors.items[0] == RC_RGB(255, 51, 0) && mesh->colors.items[1] == RC_WHITE);
    assert_warned("1 of the colours");
    mesh = mesh_of(
        TEXT "element vertex 1\n" XYZ
             "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\nend_header\n0 0 0 1 -9 9");
    assert_int_equal(mesh->colors.items[0], RC_RGB(199, 0, 255));
    assert_warned("splats");
}

static void faces_have_colours_or_textures(void **state)
{
    const rc_bytes picture = bytes_of(text_of("%s/tests/cli/pictures/rgb.png", getenv("ROOT")));
    write_bytes("my map.png", picture.data, picture.size);
    const rc_mesh *mesh = mesh_of(
        TEXT
        "comment TextureFile gone.png\ncomment TextureFile my map.png \r\nelement vertex 4\n" XYZ
        "element face 3\n" CORNERS "property list uchar float texcoord\nproperty int texnumber\n" RGB(
            "uchar") "end_header\n" SQUARE
                     "3 0 1 2 0 0 1 2 3\n3 0 1 2 6 0 0 1 0 1 0.5 1 0 0 0\n3 0 1 2 6 0 0 1 0 1 1 0 0 0 0\n");
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_RGB(1, 2, 3));
    assert_true(!instance_of(mesh, 0)->material.texture && instance_of(mesh, 1)->material.texture->pixels);
    assert_true(mesh->uvs.items[mesh->triangles.items[1].uvs[2]].v == 0.5);
    assert_null(instance_of(mesh, 2)->material.texture);
    assert_warned("gone.png");
    assert_null(strstr(warned, "texcoord"));

#define MAPPED TEXT "comment TextureFile my map.png\nelement vertex 4\n" XYZ
#define MAPPED_FACES(count)                                                           \
    "element face " #count "\n" CORNERS                                               \
    "property list uchar float texcoord\nproperty int texnumber\nend_header\n" SQUARE \
    "3 0 1 2 6 0 0 1 0 1 1 0\n"
    mesh_of(MAPPED MAPPED_FACES(2) "3 0 1 2 6 0 0 1 0 1 1 -1\n");
    assert_string_equal(warned, "");
    mesh_of(MAPPED MAPPED_FACES(3) "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 1 2 4 0 0 1 0 0\n");
    assert_warned("2 of the faces");
    mesh_of(MAPPED "element face 1\n" CORNERS "end_header\n" SQUARE "3 0 1 2\n");
    assert_warned("TextureFile");
}

static void very_many_colours_of_faces_are_rounded(void **state)
{
    enum { FACES = 40000 };
    FILE *file = create("model.ply");
    fprintf(file,
            TEXT "element vertex 4\n" XYZ "element face %d\n" CORNERS RGB("uchar") "end_header\n" SQUARE,
            FACES);
    for (int i = 0; i < FACES; i++)
        fprintf(file, "3 0 1 2 %d %d 1\n", i % 256, i / 256);
    assert_int_equal(fclose(file), 0);
    const rc_mesh *mesh = mesh_at("model.ply");
    assert_int_equal(instance_of(mesh, 30000)->material.color, RC_RGB(48, 117, 1));
    assert_int_equal(instance_of(mesh, FACES - 1)->material.color, RC_RGB(57, 156, 0));
    assert_warned("5 bits");
}

static void what_is_left_out_is_said(void **state)
{
    const rc_mesh *mesh = mesh_of(
        TEXT "Created by hand\nelement vertex 3\n" XYZ
             "property float nx\nproperty float ny\nproperty float nz\n"
             "property uchar quality\nelement face 2\n" CORNERS "element camera 1\nproperty float x\n"
             "end_header\n0 0 0 0 1 1 7\n1 0 0 0 1 1\n0 1 0 1.#QNAN 0 0 7\n3 0 1 2\n2 0 1\n5\n3 2 1 0\n");
    assert_int_equal(mesh->triangles.count, 1);
    assert_indices(mesh->triangles.items[0].normals, NONE, NONE, NONE);
    static const char *const FACTS[] = {"line 3: ",      "line 18: ",        "\"camera\"",
                                        "three corners", "1 of the normals", "9 bytes"};
    for (size_t i = 0; i < RC_COUNT(FACTS); i++)
        assert_warned(FACTS[i]);
}

static void mistakes_are_refused_with_their_line(void **state)
{
    static const refusal CASES[] = {
        {ONE_FACE SQUARE "3 0 1 4", {"bad.ply: line 14: ", "face 0", "vertex 4"}},
        {ONE_FACE SQUARE "3 0 1 -1", {"line 14: ", "vertex -1"}},
        {ONE_FACE SQUARE "3 0 1 1.5", {"line 14: ", "vertex 1.5"}},
        {ONE_FACE SQUARE "-3 0 1 2", {"line 14: ", "-3"}},
        {ONE_FACE SQUARE "4000000000 0 1 2", {"line 14: ", "4000000000"}},
        {ONE_FACE SQUARE "   ", {"line 14: ", "face 0", "cut off"}},
        {ONE_FACE "0 0 0\n0 0\n" SQUARE, {"line 11: ", "vertex 1", "\"z\""}},
        {ONE_FACE "0 0,5 0\n" SQUARE, {"line 10: ", "\"0,5\""}},
        {TEXT "element vertex 4000000000\n" XYZ "end_header\n" SQUARE, {"line 3: ", "4000000000", "cut off"}},
        {TEXT "element vertex -1\n", {"line 3: ", "\"-1\""}},
        {TEXT "element vertex 4\nproperty half x\n", {"line 4: ", "\"half\"", "float"}},
        {TEXT "element vertex 4\nproperty float x\nend_header\n" SQUARE, {"line 3: ", "x, y and z"}},
        {TEXT "element vertex 4\n" XYZ SQUARE, {"end_header"}},
        {TEXT "element vertex 0\n" XYZ "end_header\n", {"no vertices"}},
        {TEXT "element\xc2\xa0vertex 4\n", {"line 3: ", "keyword"}},
        {TEXT XYZ, {"line 3: ", "element"}},
        {"ply\nformat binary 1.0\n", {"line 2: ", "binary_big_endian"}},
        {"ply\nend_header\n", {"\"format\""}},
        {"v 0 0 0", {"line 1: ", "\"ply\""}},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        assert_refusal("bad.ply", "", &CASES[i]);
}

/* The fast path takes only faces with one property, so a second one gives the full reader's result. */
static const rc_mesh *many_faces(int format, const char *line_end, bool with_flags, int last_vertex)
{
    static const char *const FORMATS[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    enum { VERTICES = 300, FACES = 400 };
    FILE *file = create("model.ply");
    fprintf(file, "ply\nformat %s 1.0\nelement vertex %d\n" XYZ "element face %d\n" CORNERS "%send_header\n",
            FORMATS[format], VERTICES, FACES, with_flags ? "property uchar flags\n" : "");
    seed_random(5);
    for (int i = 0; i < 3 * VERTICES; i++)
        format ? PUT(file, float, random_int(0, 99), format == 2)
               : (void)fprintf(file, "%d%s", random_int(0, 99), i % 3 == 2 ? line_end : " ");
    for (int i = 0; i < FACES; i++) {
        const int corners = random_int(0, 9) ? 3 : 4;
        format ? fputc(corners, file) : fprintf(file, "%d", corners);
        for (int j = 0; j < corners; j++) {
            const int vertex = i == FACES / 2 ? last_vertex - j : random_int(0, VERTICES - 1);
            format ? PUT(file, int32_t, vertex, format == 2) : (void)fprintf(file, " %d", vertex);
        }
        fprintf(file, "%s%s", with_flags ? format ? "0" : " 0" : "", format ? "" : line_end);
    }
    assert_int_equal(fclose(file), 0);
    return last_vertex < VERTICES ? mesh_at("model.ply") : NULL;
}

static void the_fast_path_gives_what_the_full_reader_does(void **state)
{
    static const char *const ENDS[] = {"\n", " \r\n", "\r", "", ""};
    for (int i = 0; i < 5; i++) {
        const int format = RC_MAX(i - 2, 0);
        const rc_mesh *full = many_faces(format, ENDS[i], true, 299),
                      *fast = many_faces(format, ENDS[i], false, 299);
        assert_int_equal(full->triangles.count, fast->triangles.count);
        assert_memory_equal(full->triangles.items, fast->triangles.items,
                            full->triangles.count * sizeof(rc_triangle));
        many_faces(format, ENDS[i], false, 300);
        assert_file_refused("model.ply", "face 200");
        assert_file_refused("model.ply", format ? "vertex 300" : "line 510");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_is_read_in_both_byte_orders),
        cmocka_unit_test(the_fast_path_gives_what_the_full_reader_does),
        cmocka_unit_test(faces_may_be_concave_and_come_first),
        cmocka_unit_test(strips_edges_and_clouds_are_read),
        cmocka_unit_test(real_colours_run_to_1_or_to_255),
        cmocka_unit_test(faces_have_colours_or_textures),
        cmocka_unit_test(very_many_colours_of_faces_are_rounded),
        cmocka_unit_test(what_is_left_out_is_said),
        cmocka_unit_test(mistakes_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
