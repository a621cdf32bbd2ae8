#include "tests/unit/refusals.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
#define NONE RC_NO_INDEX

static const rc_mesh *mesh_of(const char *text)
{
    write_text("model.obj", text);
    return &load("{'objects': [{'file': 'model.obj'}]}")->objects;
}

static void copy_picture(const char *path)
{
    rc_bytes bytes;
    MUST(rc_file_read(&arena, text_of("%s/tests/cli/pictures/rgb.png", getenv("ROOT")), 1 << 20, &bytes,
                      &err));
    MUST(rc_make_parents(path, &err));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(bytes.data, 1, bytes.size, file);
    assert_int_equal(fclose(file), 0);
}

static void every_index_form_is_read(void **state)
{
    const rc_mesh *mesh =
        mesh_of(SQUARE "vt 0.25\nvt 0.5 0.75 0\nvn 0 0 2\nvn 0 0 0\n"
                       "f 1 2 3\nf 1/1 2/2 3/1\nf 1//2 2//1 3//1\nf -1/-1/-2 -2/-2/-1 +1/1/1\n"
                       "f 1/ 2// 3/1/\nv 9 9 9\nf -1/1/1 2/1 3//1");
    const rc_triangle *t = mesh->triangles.items;
    assert_int_equal(mesh->triangles.count, 6);
    assert_indices(t[1].uvs, 0, 1, 0);
    assert_indices(t[1].normals, NONE, NONE, NONE);
    assert_indices(t[2].normals, 1, 0, 0);
    assert_indices(t[3].positions, 3, 2, 0);
    assert_indices(t[3].uvs, 1, 0, 0);
    assert_indices(t[3].normals, 0, 1, 0);
    assert_indices(t[4].uvs, NONE, NONE, NONE);
    assert_indices(t[5].positions, 4, 1, 2);
    assert_indices(t[5].normals, NONE, NONE, NONE);
    assert_point(mesh->normals.items[0], 0, 0, 1);
    assert_point(mesh->normals.items[1], 0, 0, 0);
    assert_true(mesh->uvs.items[0].v == 0 && mesh->uvs.items[1].v == 0.75);
    assert_string_equal(warned, "");
}

static void lines_may_be_continued_long_and_oddly_ended(void **state)
{
    const rc_mesh *mesh =
        mesh_of(text_of("\xef\xbb\xbf# from C:\\\nv\t0 0 0 1\r\n  v 1 \\\r\n 0 0 # right\rv 1%*s1 0\n"
                        "o a\ng b \\\nc\ns off\nV 0 1 0#top\nf 1 2\\\n3 \\ \n4",
                        100000, ""));
    assert_int_equal(mesh->triangles.count, 2);
    assert_indices(mesh->triangles.items[1].positions, 0, 2, 3);
    assert_point(mesh->positions.items[2], 1, 1, 0);
    assert_string_equal(warned, "");
}

static void lines_and_points_are_read(void **state)
{
    const rc_mesh *mesh = mesh_of(SQUARE "l 1 2 3\np 4 1\n");
    const rc_mesh_line expected[] = {{{0, 1}}, {{1, 2}}, {{3, 3}}, {{0, 0}}};
    assert_int_equal(mesh->lines.count, 4);
    assert_memory_equal(mesh->lines.items, expected, sizeof expected);
    assert_int_equal(mesh_of(SQUARE)->lines.count, 4);
}

static void vertex_colours_run_to_1_or_to_255(void **state)
{
    const rc_mesh *mesh =
        mesh_of("v 5 5 5\nv 0 0 0 1 0.5 0\nv 1 0 0 0 0 1 1\nv 0 1 0 0 0 0\nv 6 6 6\nf 2 3 4\nf 1 2 5");
    assert_int_equal(mesh->colors.count, 5);
    assert_int_equal(mesh->colors.items[1], RC_RGB(255, 128, 0));
    assert_true(instance_of(mesh, 0)->vertex_colors && !instance_of(mesh, 1)->vertex_colors);
    assert_int_equal(mesh_of("v 0 0 0 1 1 0\nv 1 0 0 200 0 0")->colors.items[0], RC_RGB(1, 1, 0));
    mesh = &load("{'objects': [{'file': 'model.obj', 'material': '#123'}]}")->objects;
    assert_false(mesh->colors.count || mesh->material_instances.items[0].vertex_colors);
}

static void materials_are_found_by_their_whole_names(void **state)
{
    write_text("two words.mtl",
               "newmtl red\nKd 0 1 0\nnewmtl red #2\r\n\tKd 1 0.2 0 # warm\nKs 0.25 0.5 0.75\nNs 96\n"
               "illum 2\nnewmtl dark grey \nkd 0.2");
    const rc_mesh *mesh =
        mesh_of(SQUARE "f 1 2 3\nusemtl red #2\nf 1 2 3\nusemtl dark grey\nf 1 2 3\nusemtl unused\n"
                       "usemtl red #2\nf 1 2 3\nmtllib two words.mtl\n");
    assert_int_equal(mesh->material_instances.count, 3);
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_WHITE);
    const rc_material *red = &instance_of(mesh, 3)->material;
    assert_true(red->color == RC_RGB(255, 51, 0) && red->specular == 0.5 && red->shininess == 96);
    assert_int_equal(instance_of(mesh, 2)->material.color, RC_RGB(51, 51, 51));
    assert_string_equal(warned, "");

    write_text("a.mtl", "newmtl a\nKd 1 0 0\nNs 0\nKs 1 1 1");
    write_text("b.mtl", "newmtl b\nKd 0 0 1");
    mesh = mesh_of(SQUARE "mtllib a.mtl .\\b.mtl\nusemtl a\nf 1 2 3\nusemtl b # last\nf 1 2 3");
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_RGB(255, 0, 0));
    assert_true(instance_of(mesh, 0)->material.specular == 0);
    assert_int_equal(instance_of(mesh, 1)->material.color, RC_RGB(0, 0, 255));
}

static void maps_take_options_and_windows_paths(void **state)
{
    copy_picture("art/maps/old brick.png");
    copy_picture("art/2.png");
    write_text("art/m.mtl",
               "newmtl a\nKd 1 0 0\nmap_Kd -clamp off -s 2 4 1 -mm 0 1 -o 0.5 maps\\old brick.png\n"
               "newmtl b\nmap_Kd -bm 1 C:\\Users\\me\\2.png\nnewmtl c\nmap_Kd -s 1 1 2.png");
    const rc_mesh *mesh = mesh_of(SQUARE "mtllib art\\m.mtl\nvt 1 0.5\nusemtl a\nf 1/1 2/1 3/1\nf 1 2 3\n"
                                         "usemtl b\nf 1/1 2/1 3/1\nusemtl c\nf 1/1 2/1 3/1");
    /* Only of the red that does not tint its map. */
    assert_true(strstr(warned, "\"a\"") && strstr(warned, "Kd") && strchr(warned, '\n')[1] == 0);
    const rc_uv moved = mesh->uvs.items[mesh->triangles.items[0].uvs[2]];
    const rc_uv kept = mesh->uvs.items[mesh->triangles.items[2].uvs[2]];
    assert_true(moved.u == 2.5 && moved.v == 2 && kept.u == 1 && kept.v == 0.5);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(instance_of(mesh, i)->material.texture != NULL, i != 1);
}

static void what_is_missing_is_a_warning(void **state)
{
    mesh_of(SQUARE "mtllib gone.mtl\nusemtl a\nf 1 2 3");
    assert_non_null(strstr(warned, "model.obj: mtllib: gone.mtl"));
    load("{'objects': [{'file': 'model.obj', 'material': '#fff'}]}");
    assert_string_equal(warned, "");

    write_text("m.mtl", "newmtl a\nKd 0 1 0\nmap_Kd gone.png");
    const rc_mesh *mesh =
        mesh_of(SQUARE "mtllib m.mtl\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nf 1 2\ncurv 0 1 1 2");
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_RGB(0, 255, 0));
    assert_non_null(strstr(warned, "m.mtl: line 3, column 8: gone.png"));
    assert_non_null(strstr(warned, "\"b\""));
    assert_true(strstr(warned, "model.obj: line 10, column 1: \"f\"") && strstr(warned, "corners"));
    assert_non_null(strstr(warned, "model.obj: line 11, column 1: \"curv\""));
}

static void faces_are_drawn_without_what_is_nan(void **state)
{
    static const char *const SPELLINGS[] = {"nan",
                                            "-nan",
                                            "NaN",
                                            "-nan(ind)",
                                            "nan(0x8000000000000)",
                                            "NaNQ",
                                            "1.#QNAN0",
                                            "-1.#IND00e+000",
                                            "1.#INF",
                                            "-1.#J",
                                            "inf",
                                            "-Infinity",
                                            "1e999"};
    for (size_t i = 0; i < RC_COUNT(SPELLINGS); i++) {
        const char *nan = SPELLINGS[i];
        const rc_mesh *mesh = mesh_of(text_of("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 1 1 0 1 0 0\nv 0 1 0 1 %s 0\n"
                                              "vn 0 1 1\nvn 0 0 %s\nvt 0 0\nvt %s 1\n"
                                              "f 1/1/1 2/1/1 3/2/1\nf 1/1/1 3/1/1 4/1/2\n",
                                              nan, nan, nan));
        const rc_triangle *t = mesh->triangles.items;
        assert_indices(t[0].normals, 0, 0, 0);
        assert_indices(t[0].uvs, NONE, NONE, NONE);
        assert_indices(t[1].normals, NONE, NONE, NONE);
        assert_indices(t[1].uvs, 0, 0, 0);
        assert_true(instance_of(mesh, 0)->vertex_colors && !instance_of(mesh, 1)->vertex_colors);
        assert_point(mesh->normals.items[1], 0, 0, 0);
        assert_true(strstr(warned, "line 4") && strstr(warned, "line 6") && strstr(warned, "line 8"));
    }
    assert_int_equal(mesh_of(SQUARE "vn nan nan nan\nf 1 2 3")->triangles.count, 1);
    assert_non_null(strstr(warned, "line 5"));
}

static void faces_are_drawn_without_what_they_cannot_find(void **state)
{
    const rc_triangle *t =
        mesh_of(SQUARE "vn 0 1 1\nvt 0 0\nf 1/1/1 2/1/2 3/1/1\nf 1/0/1 3/-2/1 4/1/1")->triangles.items;
    assert_indices(t[0].normals, NONE, NONE, NONE);
    assert_indices(t[0].uvs, 0, 0, 0);
    assert_indices(t[1].normals, 0, 0, 0);
    assert_indices(t[1].uvs, NONE, NONE, NONE);
    assert_true(strstr(warned, "line 7, column 13") && strstr(warned, " vn "));
    assert_true(strstr(warned, "line 8, column 5") && strstr(warned, " vt "));
}

static void mistakes_are_refused_with_their_line(void **state)
{
    write_text("bad.mtl", "newmtl a\nKd 0,5 0 0");
    static const refusal CASES[] = {
        {"f 1 2 5", {"bad.obj: line 5, column 7: ", "index 5", " v "}},
        {"f 0 1 2", {"line 5, column 3: ", "index 0"}},
        {"l 1 -5", {"line 5, column 5: ", "index -5"}},
        {"f 1 2 4294967297", {"line 5, column 7: ", "index 4294967297"}},
        {"f 1 2 3.0", {"line 5, column 7: ", "\"3.0\"", "corner"}},
        {"f 1 2 3///", {"line 5, column 7: ", "\"3///\"", "corner"}},
        {"v 1 2", {"line 5, ", "3 numbers"}},
        {"v 1,5 2 3", {"line 5, column 3: ", "\"1,5\"", "number"}},
        {"v nan 0 0", {"line 5, column 3: ", "\"nan\"", "number"}},
        {"vn none 0 0", {"line 5, column 4: ", "\"none\"", "number"}},
        {"v 0 0 1.#INF", {"line 5, column 7: ", "\"1.#INF\"", "number"}},
        {"v 0 0 1e400", {"line 5, column 7: ", "\"1e400\"", "number"}},
        {"v 0 0 1e13", {"bad.obj: ", "1e+13", "1e+12"}},
        {"mtllib bad.mtl\nusemtl a\nf 1 2 3", {"bad.mtl: line 2, column 4: ", "\"0,5\""}},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        assert_refusal("bad.obj", SQUARE, &CASES[i]);
    assert_refused("bad.obj", "", "vertices");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_index_form_is_read),
        cmocka_unit_test(lines_may_be_continued_long_and_oddly_ended),
        cmocka_unit_test(lines_and_points_are_read),
        cmocka_unit_test(vertex_colours_run_to_1_or_to_255),
        cmocka_unit_test(materials_are_found_by_their_whole_names),
        cmocka_unit_test(maps_take_options_and_windows_paths),
        cmocka_unit_test(what_is_missing_is_a_warning),
        cmocka_unit_test(faces_are_drawn_without_what_is_nan),
        cmocka_unit_test(faces_are_drawn_without_what_they_cannot_find),
        cmocka_unit_test(mistakes_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
