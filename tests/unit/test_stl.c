#include "tests/unit/model_files.h"

#define CORNERS "outer loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n"
#define FACET "facet normal 0 0 1\n" CORNERS "endfacet\n"

static const rc_mesh *mesh_of(const char *text)
{
    write_text("model.stl", text);
    return mesh_at("model.stl");
}

/* A row of triangles, each with its attribute. */
static void write_binary(const char *comment, uint32_t claimed, int count, const uint16_t *attributes)
{
    FILE *file = create("model.stl");
    fprintf(file, "%-80s", comment);
    PUT(file, uint32_t, claimed, false);
    for (int i = 0; i < count; i++) {
        const float numbers[12] = {NAN, NAN, NAN, (float)i, 0, 0, (float)i + 1, -0.0F, 0, (float)i, 1, 0};
        fwrite(numbers, sizeof numbers, 1, file);
        PUT(file, uint16_t, attributes ? attributes[i] : 0, false);
    }
    assert_int_equal(fclose(file), 0);
}

static void text_is_read_however_it_is_laid_out(void **state)
{
    static const char *const TEXTS[] = {
        "solid a name\n" FACET "endsolid a name\n",
        "\xef\xbb\xbf SOLID\r\n\tFACET NORMAL -1.#IND nan NaN\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\nVERTEX "
        "+1.0E+000 0. .0\r\n"
        "VERTEX 0 1 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID\x1a",
        "solid\rfacet\router loop\rvertex 0 0 0\rvertex 1 0 0\rvertex 0 1 0\rend loop\rend facet\rend "
        "solid\r",
        "solid a facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet "
        "endsolid",
        "solid empty\nendsolid\nsolid vertex\n" FACET "endsolid\nsolid\nendsolid\n",
    };
    for (size_t i = 0; i < RC_COUNT(TEXTS); i++) {
        const rc_mesh *mesh = mesh_of(TEXTS[i]);
        assert_int_equal(mesh->triangles.count, 1);
        assert_point(area_of(mesh, 0), 0, 0, 0.5);
        assert_string_equal(warned, "");
    }
    static const char PADDED[84 + 200] = "solid a\0\0\0\n" FACET "endsolid\n";
    write_bytes("model.stl", PADDED, sizeof PADDED);
    assert_int_equal(mesh_at("model.stl")->triangles.count, 1);
}

static void a_concave_facet_keeps_its_shape(void **state)
{
    const rc_mesh *mesh =
        mesh_of("solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 1 0\nvertex 4 0 0\n"
                "vertex 2 3 0\nendloop\nendfacet\nendsolid");
    assert_point(area_of(mesh, 0), 0, 0, 2);
    assert_point(area_of(mesh, 1), 0, 0, 2);
}

static void a_binary_file_may_start_with_solid(void **state)
{
    write_binary("solid part", 3, 3, NULL);
    const rc_mesh *mesh = mesh_at("model.stl");
    assert_int_equal(mesh->triangles.count, 3);
    assert_int_equal(mesh->positions.count, 7); /* welded, though one zero is negative */
    assert_point(corner_of(mesh, 2, 1), 3, 0, 0);
    assert_string_equal(warned, "");
    assert_refused_when_cut("model.stl");
}

static void the_count_is_checked_against_the_size(void **state)
{
    write_binary("", UINT32_MAX, 2, NULL);
    assert_file_refused("model.stl", "4294967295");
    write_binary("solid", 1, 2, NULL);
    assert_int_equal(mesh_at("model.stl")->triangles.count, 1);
    assert_warned("50 bytes");
    write_binary("", 0, 2, NULL);
    assert_int_equal(mesh_at("model.stl")->triangles.count, 2);
    assert_warned("counts 0");
    write_binary("", 0, 0, NULL);
    assert_file_refused("model.stl", "no triangles");
}

static void facets_have_the_colours_of_viscam_or_magics(void **state)
{
    static const uint16_t ATTRIBUTES[] = {0x801f, 0x001f, 0};
    write_binary("", 3, 3, ATTRIBUTES);
    const rc_mesh *mesh = mesh_at("model.stl");
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_RGB(0, 0, 255));
    assert_int_equal(instance_of(mesh, 1)->material.color, RC_WHITE);
    write_binary("a COLOR=\1\2\3\4", 3, 3, ATTRIBUTES);
    mesh = mesh_at("model.stl");
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_RGB(1, 2, 3));
    assert_int_equal(instance_of(mesh, 1)->material.color, RC_RGB(255, 0, 0));
    assert_int_equal(instance_of(mesh, 2)->material.color, RC_RGB(1, 2, 3));
}

static void what_is_left_out_is_said(void **state)
{
    const rc_mesh *mesh =
        mesh_of("solid\ncolor 1 0 0\nfacet\nouter loop\nvertex 0 0 0\nendloop\nendfacet\n"
                "facet\nouter loop\nvertex 0 0 0\nvertex 0 1 1\nvertex nan 0 0\nendloop\nendfacet\n" FACET);
    assert_int_equal(mesh->triangles.count, 1);
    assert_point(area_of(mesh, 0), 0, 0, 0.5);
    assert_warned("\"color\"");
    assert_warned("three corners");
    assert_warned("1 of the positions");
    assert_warned("endsolid");
}

static void mistakes_are_refused_with_their_line(void **state)
{
    static const refusal CASES[] = {
        {"facet normal 0 0 1\nouter loop\nvertex 0 0,5 0", {"bad.stl: line 1404: ", "\"0,5\""}},
        {"facet normal 0 0 1\nouter loop\nvertex 0 0\nvertex", {"line 1405: ", "\"vertex\"", "number"}},
        {"facet normal 0 0 1\nouter loop\nvertex 0 0", {"line 1404: ", "cut off"}},
        {"facet normal 0 0 1\n" CORNERS "endfa", {"line 1408: ", "cut off"}},
        {"facet normal 0 0 1\nvertex 0 0 0\n", {"line 1403: ", "outer loop"}},
        {"\r\n\rv 0 0 0", {"line 1404: ", "\"v\""}},
    };
    const char *before = "solid\n"; /* long enough for the fast path, which must count its lines */
    for (int i = 0; i < 200; i++)
        before = text_of("%s" FACET, before);
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        assert_refusal("bad.stl", before, &CASES[i]);
    assert_refused("bad.stl", "", "empty");
    assert_refused("bad.stl", "solid\nendsolid\n", "no triangles");
    assert_refused("bad.stl", "\xff\xfes", "UTF-16");
    assert_refused("bad.stl", "<html>\n<body>", "\"<html>\"");
    assert_refused("bad.stl", text_of("solid\nfacet\nouter loop\nvertex 0.%0255d", 0), "255");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_read_however_it_is_laid_out),
        cmocka_unit_test(a_concave_facet_keeps_its_shape),
        cmocka_unit_test(a_binary_file_may_start_with_solid),
        cmocka_unit_test(the_count_is_checked_against_the_size),
        cmocka_unit_test(facets_have_the_colours_of_viscam_or_magics),
        cmocka_unit_test(what_is_left_out_is_said),
        cmocka_unit_test(mistakes_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
