#include "core/scene/model/gltf/srgb.h"
#include "tests/unit/model_files.h"

#include <unistd.h>

static const struct {
    float positions[4][3], normals[4][3], uvs[4][2], weights[4][4], matrices[2][16], not_a_number[4][3];
    int16_t quantized[4][4];
    uint8_t indices[4], colors[4][4], joints[4][4];
} DATA = {
    {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
    {{0, 1, 1}, {0, 1, 1}, {0, 1, 1}, {0, 1, 1}},
    {{0, 0}, {1, 0}, {0, 0.25F}, {1, 1}},
    {{1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 0, 0}},
    {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1}},
    {{0, 1, 1}, {0, 1, 1}, {0, 1, 1}, {NAN, 0, 0}},
    {{-32768, 0, 0, 9}, {32767, 0, 0, 9}, {0, 32767, -32767, 9}},
    {2, 1, 3, 9},
    {{255, 255, 0, 255}, {51, 51, 51, 255}},
    {{0, 1}, {0, 1}, {0, 1}, {7, 7}},
};

/* The first accessors of every file. A test's own follow, from 10 on. */
#define POSITIONS "'POSITION': 0"
#define OWN "10"

static const char *accessor(const void *member, int type, int count, const char *shape, const char *more)
{
    return text_of("{'bufferView': 0, 'byteOffset': %td, 'componentType': %d, 'count': %d, 'type': '%s'%s}",
                   (const char *)member - (const char *)&DATA, type, count, shape, more);
}

static const char *document(const char *uri, const char *own_accessor, const char *rest)
{
    write_bytes("data.bin", &DATA, sizeof DATA);
    return text_of(
        "{'asset': {'version': '2.0'}, 'buffers': [{%s'byteLength': %zu}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': %zu}, {'buffer': 0, 'byteOffset': %zu, 'byteLength': "
        "22, 'byteStride': 8}],"
        "'accessors': [%s, %s, %s, %s, %s, %s, %s, %s, %s, %s%s%s], %s}",
        uri ? text_of("'uri': '%s', ", uri) : "", sizeof DATA, sizeof DATA,
        offsetof(__typeof__(DATA), quantized), accessor(DATA.positions, 5126, 4, "VEC3", ""),
        accessor(DATA.normals, 5126, 4, "VEC3", ""), accessor(DATA.uvs, 5126, 4, "VEC2", ""),
        accessor(DATA.indices, 5121, 3, "SCALAR", ""),
        accessor(DATA.colors, 5121, 4, "VEC4", ", 'normalized': true"),
        accessor(DATA.joints, 5121, 4, "VEC4", ""), accessor(DATA.weights, 5126, 4, "VEC4", ""),
        accessor(DATA.matrices, 5126, 2, "MAT4", ""), accessor(DATA.not_a_number, 5126, 4, "VEC3", ""),
        accessor(DATA.indices, 5121, 4, "SCALAR", ""), *own_accessor ? ", " : "", own_accessor, rest);
}

#define MESH(primitive) "'meshes': [{'primitives': [{" primitive "}]}]"
#define SHOWN(primitive) "'nodes': [{'mesh': 0}], " MESH(primitive)
#define STRIP(attributes) "'mode': 5, 'attributes': {" POSITIONS attributes "}"

static const rc_mesh *mesh_with(const char *own_accessor, const char *rest)
{
    write_text("model.gltf", document("data.bin", own_accessor, rest));
    return mesh_at("model.gltf");
}

static const rc_mesh *mesh_of(const char *rest)
{
    return mesh_with("", rest);
}

static void every_mode_is_taken_apart(void **state)
{
    static const struct {
        size_t triangles, lines;
        uint32_t last[3];
    } MODES[] = {{0, 4, {3, 3}},    {0, 2, {2, 3}},    {0, 4, {3, 0}},   {0, 3, {2, 3}},
                 {1, 0, {0, 1, 2}}, {2, 0, {1, 3, 2}}, {2, 0, {0, 2, 3}}};
    for (int mode = 0; mode < 7; mode++) {
        const rc_mesh *mesh = mesh_of(text_of(SHOWN("'mode': %d, 'attributes': {" POSITIONS "}"), mode));
        assert_int_equal(mesh->triangles.count, MODES[mode].triangles);
        assert_int_equal(mesh->lines.count, MODES[mode].lines);
        if (mode < 4)
            assert_memory_equal(mesh->lines.items[mesh->lines.count - 1].positions, MODES[mode].last, 8);
        else
            assert_memory_equal(mesh->triangles.items[mesh->triangles.count - 1].positions, MODES[mode].last,
                                12);
        assert_int_equal(warned[0] != 0, mode == 4); /* one vertex is left over */
    }
}

static void a_primitive_takes_only_the_vertices_that_it_names(void **state)
{
    const rc_mesh *mesh = mesh_of("'nodes': [{'mesh': 0}, {'mesh': 0}], " MESH(
        "'indices': 3, 'attributes': {" POSITIONS ", 'TEXCOORD_0': 2}"));
    assert_int_equal(mesh->positions.count, 6);
    for (size_t i = 0; i < 2; i++) {
        assert_point(corner_of(mesh, i, 0), 0, 1, 0);
        assert_point(corner_of(mesh, i, 2), 1, 1, 0);
        assert_true(mesh->uvs.items[mesh->triangles.items[i].uvs[0]].v == 0.75);
    }
}

static void nodes_compose_and_only_the_default_scene_shows(void **state)
{
    const rc_mesh *mesh =
        mesh_of("'scene': 1, 'scenes': [{'nodes': [3]}, {'nodes': [1, 2]}], 'nodes': ["
                "{'mesh': 0, 'scale': [2, 3, 4], 'rotation': [0, 0, 0.5, 0.5], 'translation': [0, 0, 5]},"
                "{'children': [0, 4], 'matrix': [0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 10, 20, 30, 1]},"
                "{'mesh': 0, 'scale': [-1, 2, 1]}, {'mesh': 0},"
                "{'mesh': 0, 'extensions': {'KHR_node_visibility': {'visible': false}}}], " MESH(
                    STRIP(", 'NORMAL': 1")));
    assert_int_equal(mesh->triangles.count, 4);
    assert_point(mesh->positions.items[3], 5, 22, 27);
    assert_point(mesh->normals.items[0], -0.6, 0, -0.8);
    /* The mirrored copy still faces +z, and its normals go by the inverse transpose. */
    assert_point(area_of(mesh, 2), 0, 0, 1);
    assert_point(area_of(mesh, 3), 0, 0, 1);
    assert_point(mesh->normals.items[4], 0, sqrt(0.2), sqrt(0.8));
    assert_warned("scenes");
}

static void an_extension_places_copies(void **state)
{
    const rc_mesh *mesh =
        mesh_of("'extensionsRequired': ['EXT_mesh_gpu_instancing'], 'nodes': [{'mesh': 0, 'scale': [2, 2, 2],"
                "'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 0, 'ROTATION': "
                "6}}}}], " MESH(STRIP("")));
    assert_int_equal(mesh->triangles.count, 8);
    assert_point(mesh->positions.items[3], 2, -2, 0);
    assert_point(mesh->positions.items[7], 0, 2, 0);
    assert_point(mesh->positions.items[15], 4, 4, 0);
}

static void accessors_may_be_quantized_strided_and_sparse(void **state)
{
#define QUANTIZED "{'bufferView': 1, 'componentType': 5122, 'count': 3, 'type': 'VEC3'"
#define OF_OWN SHOWN("'mode': 5, 'attributes': {'POSITION': " OWN "}")
    const rc_mesh *mesh = mesh_with(QUANTIZED ", 'normalized': true}", OF_OWN);
    assert_point(mesh->positions.items[0], -1, 0, 0);
    assert_point(mesh->positions.items[2], 0, 1, -1);
    assert_point(mesh_with(QUANTIZED "}", OF_OWN)->positions.items[0], -32768, 0, 0);
    for (int zeros = 0; zeros < 2; zeros++) {
        mesh =
            mesh_with(text_of("{%s'componentType': 5126, 'count': 4, 'type': 'VEC3', 'sparse': {'count': 1,"
                              "'indices': {'bufferView': 0, 'byteOffset': %zu, 'componentType': 5121},"
                              "'values': {'bufferView': 0, 'byteOffset': 48}}}",
                              zeros ? "" : "'bufferView': 0, ", offsetof(__typeof__(DATA), indices)),
                      OF_OWN);
        assert_point(mesh->positions.items[1], !zeros, 0, 0);
        assert_point(mesh->positions.items[2], 0, 1, 1);
    }
}

static void morphs_and_skins_have_their_default_pose(void **state)
{
    const rc_mesh *mesh =
        mesh_of("'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0, 1], 'scale': [2, 2, 2]}], 'meshes': "
                "[{'weights': [0.5, 0],"
                "'primitives': [{" STRIP("") ", 'targets': [{'POSITION': 1}, {'POSITION': 0}]}]}]");
    assert_point(mesh->positions.items[1], 1, 0.5, 0.5);
    assert_point(mesh->positions.items[5], 4, 0, 0);
    mesh = mesh_of("'nodes': [{'mesh': 0, 'skin': 0, 'translation': [9, 9, 9]}, {'children': [2], "
                   "'translation': [0, 0, 1]},"
                   "{'translation': [0, 0, 7]}], 'skins': [{'joints': [1, 2], 'inverseBindMatrices': 7}], "
                   "'animations': [{}], " MESH(STRIP(", 'JOINTS_0': 5, 'WEIGHTS_0': 6")));
    assert_point(mesh->positions.items[0], 0, 0, 1);
    assert_point(mesh->positions.items[1], 1, 0, 6);
    assert_point(mesh->positions.items[2], 0, 1, 3.5);
    assert_point(mesh->positions.items[3], 1, 1, 0);
    assert_warned("animations");
#define MORPHED(name, weight)                   \
    "'nodes': [{'mesh': 0, 'weights': [" weight \
    "]}], " MESH(STRIP(", '" name "': 1") ", 'targets': [{'" name "': 1}]")
    mesh_of(MORPHED("COLOR_0", "0"));
    assert_string_equal(warned, "");
    mesh_of(MORPHED("COLOR_0", "1"));
    assert_warned("morphing");
    mesh_of(MORPHED("TEXCOORD_0", "1"));
    assert_warned("morphing");
}

static const rc_mesh *painted(const char *attributes, const char *material)
{
    const rc_bytes picture = bytes_of(text_of("%s/tests/cli/pictures/rgb.png", getenv("ROOT")));
    write_bytes("maps/a b\xc3\xa9.png", picture.data, picture.size);
    return mesh_of(
        text_of("'images': [{'uri': 'maps/a%%20b%%C3%%A9.png'}, {'uri': 'gone.png'}, {'bufferView': 0}],"
                "'samplers': [{'magFilter': 9728, 'minFilter': 9986, 'wrapS': 33071, 'wrapT': 33648}, "
                "{'minFilter': 9729}],"
                "'textures': [{'source': 0}, {'source': 0, 'sampler': 0}, {'source': 0, 'sampler': 1}, "
                "{'source': 1}, {'source': 2}],"
                "'materials': [{%s}], " SHOWN("'material': 0, " STRIP("%s")),
                material, attributes));
}

#define UVS ", 'TEXCOORD_0': 2"
#define BASE(keys) "'pbrMetallicRoughness': {" keys "}"
#define TEXTURE(index) "'baseColorTexture': {'index': " #index "}"

static const rc_material *material_of(const char *material)
{
    return &instance_of(painted(UVS, material), 0)->material;
}

static void linear_colours_become_srgb(void **state)
{
    for (int i = -10; i <= 70000; i++) {
        const double linear = RC_CLAMP(i / 65535.0, 0, 1);
        const double exact = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
        assert_int_equal(rc_srgb_of_linear(rc_vec(i / 65535.0, 0, 0)), lround(255 * exact));
    }
    assert_int_equal(material_of(BASE("'baseColorFactor': [0.5, 1.0001, 0.2, 0]"))->color,
                     RC_RGB(188, 255, 124));
    const rc_mesh *mesh =
        painted(UVS ", 'COLOR_0': 4", BASE("'baseColorFactor': [0.5, 1, 1, 1], " TEXTURE(0)));
    assert_true(mesh->colors.items[0] == RC_RGB(188, 255, 0) &&
                mesh->colors.items[1] == RC_RGB(89, 124, 124));
    assert_true(instance_of(mesh, 0)->vertex_colors && !instance_of(mesh, 0)->material.tinted);
    assert_true(material_of(BASE("'baseColorFactor': [0.5, 1, 1, 1], " TEXTURE(0)))->tinted);
}

static void a_diffuse_colour_stands_in_for_a_base_colour(void **state)
{
#define GLOSSY "'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0, 1, 0, 1]}}"
    assert_int_equal(material_of(GLOSSY)->color, RC_RGB(0, 255, 0));
    assert_warned("glossiness");
    assert_int_equal(material_of(GLOSSY ", " BASE("'baseColorFactor': [1, 0, 0, 1]"))->color,
                     RC_RGB(255, 0, 0));
    assert_string_equal(warned, "");
}

static void textures_have_their_samplers_and_transforms(void **state)
{
    const rc_material *material = material_of(BASE(TEXTURE(0)));
    assert_true(material->texture->pixels && material->filter == RC_TRILINEAR &&
                material->wrap[0] == RC_REPEAT);
    assert_string_equal(warned, "");
    material = material_of(BASE(TEXTURE(1)));
    assert_true(material->filter == RC_NEAREST && material->wrap[0] == RC_CLAMP_TO_EDGE &&
                material->wrap[1] == RC_MIRRORED_REPEAT);
    assert_int_equal(material_of(BASE(TEXTURE(2)))->filter, RC_BILINEAR);
    const rc_uv uv =
        painted(
            ", 'TEXCOORD_1': 2",
            BASE("'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
                 "{'texCoord': 1, 'offset': [10, 20], 'scale': [2, 3], 'rotation': 1.5707963267948966}}}"))
            ->uvs.items[3];
    assert_point(rc_vec(uv.u, 1 - uv.v, 0), 13, 18, 0);
}

static void objects_share_an_embedded_texture(void **state)
{
    const char *path = text_of("%s/tests/compat/v1.2/models/parts.glb", getenv("ROOT"));
    const rc_mesh *mesh =
        &load(text_of("{'objects': [{'file': '%s'}, {'file': '%s'}]}", path, path))->objects;
    const rc_image *texture = instance_of(mesh, 0)->material.texture;
    assert_int_equal(texture->width, 8);
    assert_ptr_equal(instance_of(mesh, mesh->triangles.count / 2)->material.texture, texture);
}

static void a_texture_that_cannot_be_drawn_is_a_warning(void **state)
{
    assert_null(material_of(BASE(TEXTURE(3)))->texture);
    assert_warned("images[1]: gone.png");
    assert_null(material_of(BASE(TEXTURE(4)))->texture);
    assert_warned("model.gltf: images[2]: ");
    assert_null(instance_of(painted("", BASE(TEXTURE(0))), 0)->material.texture);
    assert_warned("TEXCOORD");
    assert_int_equal(material_of("'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 3}")->emission,
                     0);
}

static void the_cutoff_counts_the_factor(void **state)
{
#define ALPHA(factor, more) BASE("'baseColorFactor': [1, 1, 1, " #factor "]" more)
    assert_int_equal(material_of(ALPHA(0, ", " TEXTURE(0)))->alpha_cutoff, RC_NO_HOLES);
    assert_int_equal(material_of("'alphaMode': 'MASK', " ALPHA(1, ", " TEXTURE(0)))->alpha_cutoff, 128);
    assert_int_equal(
        material_of("'alphaMode': 'MASK', 'alphaCutoff': 0.25, " ALPHA(0.8, ", " TEXTURE(0)))->alpha_cutoff,
        80);
    assert_int_equal(material_of("'alphaMode': 'MASK', " ALPHA(0.4, ""))->alpha_cutoff, RC_ALL_HOLES);
    assert_int_equal(material_of("'alphaMode': 'MASK', " ALPHA(0.5, ""))->alpha_cutoff, RC_NO_HOLES);
    assert_string_equal(warned, "");
    assert_int_equal(material_of("'alphaMode': 'BLEND', " ALPHA(0.1, ", " TEXTURE(0)))->alpha_cutoff, 128);
    assert_warned("blending");
}

static void materials_may_glow_be_unlit_and_have_one_side(void **state)
{
    const rc_material *material = material_of(
        "'emissiveFactor': [0.25, 1, 0], 'emissiveTexture': {'index': 1}, 'normalTexture': {'index': 0},"
        "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 2}}");
    assert_true(material->emission == RC_RGB(188, 255, 0) && material->emission_texture &&
                material->filter == RC_NEAREST);
    assert_warned("normal maps");
    material = material_of("'emissiveFactor': [1, 1, 1], 'extensions': {'KHR_materials_unlit': {}}");
    assert_true(material->ambient == 1 && material->diffuse == 0 && material->emission == 0);
    assert_false(instance_of(painted("", "'doubleSided': true"), 0)->cull);
    assert_true(instance_of(painted("", ""), 0)->cull);
    assert_false(
        instance_of(&load("{'objects': [{'file': 'model.gltf', 'cull': false}]}")->objects, 0)->cull);
}

static void what_is_left_out_is_named(void **state)
{
    const rc_mesh *mesh =
        mesh_with(accessor(DATA.uvs, 5126, 3, "VEC2", ""),
                  "'extensionsUsed': ['KHR_texture_transform', 'KHR_lights_punctual'], " SHOWN(
                      STRIP(", 'NORMAL': 8, 'COLOR_0': 8, 'TEXCOORD_0': " OWN)));
    assert_indices(mesh->triangles.items[0].normals, 0, 1, 2);
    assert_indices(mesh->triangles.items[1].normals, NONE, NONE, NONE);
    assert_int_equal(mesh->uvs.count, 0);
    assert_warned("KHR_lights_punctual");
    assert_warned("1 of the normals");
    assert_warned("1 of the colours");
    assert_warned("fewer elements");
    assert_null(strstr(warned, "KHR_texture_transform"));
}

static void write_glb(const char *json, uint32_t version)
{
    write_text("json", json);
    const rc_bytes text = bytes_of("json");
    const uint32_t padded = (uint32_t)(text.size + 3) / 4 * 4;
    FILE *file = create("model.glb");
    fwrite((uint32_t[]){0x46546c67, version, 28 + padded + sizeof DATA, padded, 0x4e4f534a}, 4, 5, file);
    fprintf(file, "%-*s", (int)padded, (const char *)text.data);
    fwrite((uint32_t[]){sizeof DATA, 0x004e4942}, 4, 2, file);
    fwrite(&DATA, sizeof DATA, 1, file);
    assert_int_equal(fclose(file), 0);
}

static void a_glb_file_is_known_by_its_first_bytes(void **state)
{
    write_glb(document(NULL, "", SHOWN(STRIP(""))), 2);
    assert_int_equal(link("model.glb", "download"), 0);
    assert_point(mesh_at("download")->positions.items[3], 1, 1, 0);
    assert_refused_when_cut("model.glb");
    write_glb("{}", 1);
    assert_file_refused("model.glb", "1.0");
}

static void files_must_lie_in_or_below_the_folder(void **state)
{
    static const char *const OUTSIDE[] = {
        "../data.bin",    "a/../../data.bin", "..%2Fdata.bin", "%2e%2e/data.bin", "./../data.bin",
        "..\\\\data.bin", "C:/data.bin",      "file:data.bin", "link.bin",        "up/data.bin"};
    write_bytes("in/a/100%25.bin", &DATA, sizeof DATA);
    assert_int_equal(symlink("../data.bin", "in/link.bin") | symlink("..", "in/up") | symlink("a", "in/b"),
                     0);
    for (size_t i = 0; i < RC_COUNT(OUTSIDE); i++)
        assert_refused("in/model.gltf", document(OUTSIDE[i], "", SHOWN(STRIP(""))), "outside");
    char here[PATH_MAX];
    assert_refused("in/model.gltf",
                   document(text_of("%s/data.bin", getcwd(here, sizeof here)), "", SHOWN(STRIP(""))),
                   "outside");
    assert_refused("model.gltf",
                   document("data.bin", "", "'images': [{'uri': '../a.png'}], " SHOWN(STRIP(""))),
                   "images[0].uri");
    assert_int_equal(
        load("{'objects': [{'file': 'model.gltf', 'material': '#fff'}]}")->objects.triangles.count, 2);
    assert_refused("model.gltf", document("data.bin%00", "", SHOWN(STRIP(""))), "buffers[0].uri");
    static const char *const INSIDE[] = {"a/100%2525.bin", "a/100%25.bin", "./a/../a/100%25.bin",
                                         "A\\\\100%25.BIN", "b/100%25.bin"};
    for (size_t i = 0; i < RC_COUNT(INSIDE); i++) {
        write_text("in/model.gltf", document(INSIDE[i], "", SHOWN(STRIP(""))));
        assert_int_equal(mesh_at("in/model.gltf")->triangles.count, 2);
    }
}

static void mistakes_are_refused_with_their_place(void **state)
{
    static const struct {
        const char *own_accessor;
        refusal refusal;
    } CASES[] = {
        {"",
         {"'extensionsRequired': ['KHR_materials_unlit', 'KHR_draco_mesh_compression']",
          {"bad.gltf: ", "lacks KHR_draco_mesh_compression"}}},
        {"", {"'nodes': [{'children': [0]}]", {"nodes[0]: ", "cycle"}}},
        {"", {"'nodes': [{}, {'children': [2, 0]}, {'children': [1]}]", {"nodes[1]: ", "cycle"}}},
        {"", {"'nodes': [{'children': [1, 1]}, {}]", {"nodes[0].children[1]: ", "parent"}}},
        {"", {"'nodes': [{'mesh': 1}], " MESH(STRIP("")), {"nodes[0].mesh: ", "meshes[1]"}}},
        {"", {"'nodes': [{'scale': [1, 1]}]", {"nodes[0].scale: "}}},
        {"", {"'nodes': [{}]", {"nothing to draw"}}},
        {"",
         {SHOWN("'indices': 9, " STRIP("")), {"meshes[0].primitives[0].indices: ", "element 3", "vertex 9"}}},
        {"", {SHOWN("'attributes': {'POSITION': 2}"), {"attributes.POSITION: ", "VEC3", "VEC2"}}},
        {"", {SHOWN("'mode': 7, 'attributes': {}"), {"primitives[0].mode: "}}},
        {"",
         {"'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}], " MESH(
              STRIP(", 'JOINTS_0': 5, 'WEIGHTS_0': 6")),
          {"primitives[0]: ", "joint 1"}}},
        {"{'bufferView': 1, 'componentType': 5122, 'count': 4, 'type': 'VEC3'}",
         {OF_OWN, {"accessors[10]: ", "30", "22"}}},
        {"{'bufferView': 1, 'componentType': 5126, 'count': 1, 'type': 'VEC3'}",
         {OF_OWN, {"accessors[10]: ", "byteStride"}}},
        {"{'bufferView': 0, 'componentType': 5126, 'count': 4294967295, 'type': 'VEC3'}",
         {OF_OWN, {"accessors[10]: ", "4294967295"}}},
        {"{'componentType': 5126, 'count': 3000000, 'type': 'VEC3'}",
         {OF_OWN, {"accessors[10]: ", "3000000"}}},
        {"{'componentType': 5126, 'count': 4, 'type': 'VEC3', 'sparse': {'count': 1, 'values': "
         "{'bufferView': 0},"
         "'indices': {'bufferView': 1, 'componentType': 5123}}}",
         {OF_OWN, {"accessors[10].sparse: ", "32768"}}},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++) {
        refusal whole = CASES[i].refusal;
        whole.text = document("data.bin", CASES[i].own_accessor, whole.text);
        assert_refusal("bad.gltf", "", &whole);
    }
    assert_refused("bad.gltf", document("gone.bin", "", SHOWN(STRIP(""))), "buffers[0].uri: gone.bin");
    assert_refused("bad.gltf", document("data:;base64,AAAA", "", SHOWN(STRIP(""))), "has 3 bytes");
    assert_refused("bad.gltf", document("data:;base64,AAAA!", "", SHOWN(STRIP(""))), "character 5");
    assert_refused("bad.gltf", "{'asset': {'version': '1.0'}}", "1.0");
    assert_refused("bad.gltf", "{'asset': {'version': '2.1', 'minVersion': '2.1'}}", "2.1");
    assert_refused("bad.gltf", "{'asset':\n{'version': '2.0'},", "line 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_is_taken_apart),
        cmocka_unit_test(a_primitive_takes_only_the_vertices_that_it_names),
        cmocka_unit_test(nodes_compose_and_only_the_default_scene_shows),
        cmocka_unit_test(an_extension_places_copies),
        cmocka_unit_test(accessors_may_be_quantized_strided_and_sparse),
        cmocka_unit_test(morphs_and_skins_have_their_default_pose),
        cmocka_unit_test(linear_colours_become_srgb),
        cmocka_unit_test(a_diffuse_colour_stands_in_for_a_base_colour),
        cmocka_unit_test(textures_have_their_samplers_and_transforms),
        cmocka_unit_test(objects_share_an_embedded_texture),
        cmocka_unit_test(a_texture_that_cannot_be_drawn_is_a_warning),
        cmocka_unit_test(the_cutoff_counts_the_factor),
        cmocka_unit_test(materials_may_glow_be_unlit_and_have_one_side),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(a_glb_file_is_known_by_its_first_bytes),
        cmocka_unit_test(files_must_lie_in_or_below_the_folder),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
