#include "core/scene/model/gltf/format.h"

#include <stdint.h>

enum { MAX_LIST = 1 << 23, MAX_FILES = 4096, MAX_MATERIALS = 1 << 16, MAX_EXTENSIONS = 256 };
enum { MAX_ATTRIBUTES = 256 }; /* Looking for repeated keys is quadratic. */

// clang-format off
#define KEY(key, type) {key, type, NULL, ""}
#define KEY_OR(key, type, default_json) {key, type, default_json, ""}
#define REQUIRED(key, type) {key, type, RC_REQUIRED, ""}
#define FIELDS(...) ((const rc_field[]){__VA_ARGS__, {0}})
#define RECORD(...) RC_RECORD("JSON", FIELDS(__VA_ARGS__))
#define EXTENSIONS(...) KEY("extensions", RECORD(__VA_ARGS__))
#define INDEX(list) (&(const rc_type){RC_KIND_INTEGER, .max = INT32_MAX, .name = (list)})
#define ATTRIBUTES (&(const rc_type){RC_KIND_MAP, .max = MAX_ATTRIBUTES, .item = INDEX("accessors")})
#define LIST(type) RC_LIST_OF(type, 0, MAX_LIST)
#define SIZE RC_INTEGER(0, UINT32_MAX)
/* Exporters overshoot the ranges of factors, so those are clamped when they are used. */
#define REAL RC_NUMBER(-1e100, 1e100)
#define REALS(count) RC_LIST_OF(REAL, count, count)
#define TEXT RC_TEXT("a string")
/* Of what is not drawn, it matters only that it is there. */
#define UNREAD RC_RECORD("JSON", ((const rc_field[]){{0}}))

const char *const rc_gltf_shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
static const char *const ALPHA_MODES[] = {"OPAQUE", "MASK", "BLEND", NULL};

static const rc_field BUFFER[] = {KEY("uri", TEXT), REQUIRED("byteLength", SIZE), {0}};
static const rc_field IMAGE[] = {KEY("uri", TEXT), KEY("bufferView", INDEX("bufferViews")), {0}};

static const rc_field VIEW[] = {
    REQUIRED("buffer", INDEX("buffers")),
    KEY_OR("byteOffset", SIZE, "0"),
    REQUIRED("byteLength", SIZE),
    KEY_OR("byteStride", RC_INTEGER(0, UINT16_MAX), "0"),
    {0},
};

#define COMPONENT_TYPE REQUIRED("componentType", RC_INTEGER(5120, 5126))
#define IN_VIEW REQUIRED("bufferView", INDEX("bufferViews")), KEY_OR("byteOffset", SIZE, "0")

static const rc_field ACCESSOR[] = {
    KEY("bufferView", INDEX("bufferViews")),
    KEY_OR("byteOffset", SIZE, "0"),
    COMPONENT_TYPE,
    KEY("normalized", RC_FLAG),
    REQUIRED("count", SIZE),
    REQUIRED("type", RC_WORD(rc_gltf_shapes)),
    KEY("sparse", RECORD(REQUIRED("count", SIZE),
                         REQUIRED("indices", RECORD(IN_VIEW, COMPONENT_TYPE)),
                         REQUIRED("values", RECORD(IN_VIEW)))),
    {0},
};

static const rc_field SAMPLER[] = {
    KEY("magFilter", SIZE), KEY("minFilter", SIZE), KEY("wrapS", SIZE), KEY("wrapT", SIZE), {0}};
static const rc_field TEXTURE[] = {KEY("sampler", INDEX("samplers")), KEY("source", INDEX("images")), {0}};

static const rc_field TEXTURE_INFO_FIELDS[] = {
    REQUIRED("index", INDEX("textures")),
    KEY_OR("texCoord", RC_INTEGER(0, INT32_MAX), "0"),
    EXTENSIONS(KEY("KHR_texture_transform", RECORD(KEY("offset", REALS(2)),
                                                   KEY("rotation", RC_NUMBER(-1e6, 1e6)),
                                                   KEY("scale", REALS(2)),
                                                   KEY("texCoord", RC_INTEGER(0, INT32_MAX))))),
    {0},
};
static const rc_type TEXTURE_INFO = {RC_KIND_RECORD, .name = "textureInfo", .fields = TEXTURE_INFO_FIELDS};

static const rc_field MATERIAL[] = {
    KEY("pbrMetallicRoughness", RECORD(KEY("baseColorFactor", REALS(4)),
                                       KEY("baseColorTexture", &TEXTURE_INFO),
                                       KEY("metallicFactor", REAL),
                                       KEY("metallicRoughnessTexture", UNREAD))),
    KEY("normalTexture", UNREAD),
    KEY("occlusionTexture", UNREAD),
    KEY("emissiveFactor", REALS(3)),
    KEY("emissiveTexture", &TEXTURE_INFO),
    KEY_OR("alphaMode", RC_WORD(ALPHA_MODES), "\"OPAQUE\""),
    KEY_OR("alphaCutoff", REAL, "0.5"),
    KEY("doubleSided", RC_FLAG),
    EXTENSIONS(KEY("KHR_materials_unlit", UNREAD),
               KEY("KHR_materials_emissive_strength", RECORD(KEY("emissiveStrength", REAL))),
               KEY("KHR_materials_pbrSpecularGlossiness", RECORD(KEY("diffuseFactor", REALS(4)),
                                                                 KEY("diffuseTexture", &TEXTURE_INFO)))),
    {0},
};

static const rc_field PRIMITIVE[] = {
    REQUIRED("attributes", ATTRIBUTES),
    KEY("indices", INDEX("accessors")),
    KEY("material", INDEX("materials")),
    KEY_OR("mode", RC_INTEGER(0, 6), "4"),
    KEY("targets", LIST(ATTRIBUTES)),
    {0},
};

static const rc_field MESH[] = {
    REQUIRED("primitives", LIST(RC_RECORD("primitive", PRIMITIVE))), KEY("weights", LIST(REAL)), {0}};
static const rc_field SKIN[] = {
    REQUIRED("joints", LIST(INDEX("nodes"))), KEY("inverseBindMatrices", INDEX("accessors")), {0}};

static const rc_field NODE[] = {
    KEY("children", LIST(INDEX("nodes"))),
    KEY("mesh", INDEX("meshes")),
    KEY("skin", INDEX("skins")),
    KEY("camera", SIZE),
    KEY("weights", LIST(REAL)),
    KEY("matrix", REALS(16)),
    KEY("translation", REALS(3)),
    KEY("rotation", REALS(4)),
    KEY("scale", REALS(3)),
    EXTENSIONS(KEY("EXT_mesh_gpu_instancing", RECORD(REQUIRED("attributes", ATTRIBUTES))),
               KEY("KHR_node_visibility", RECORD(KEY("visible", RC_FLAG)))),
    {0},
};

static const rc_field TOP[] = {
    KEY("buffers", RC_LIST_OF(RC_RECORD("buffer", BUFFER), 0, MAX_FILES)),
    KEY("images", RC_LIST_OF(RC_RECORD("image", IMAGE), 0, MAX_FILES)),
    KEY("bufferViews", LIST(RC_RECORD("bufferView", VIEW))),
    KEY("accessors", LIST(RC_RECORD("accessor", ACCESSOR))),
    KEY("samplers", LIST(RC_RECORD("sampler", SAMPLER))),
    KEY("textures", LIST(RC_RECORD("texture", TEXTURE))),
    KEY("materials", RC_LIST_OF(RC_RECORD("material", MATERIAL), 0, MAX_MATERIALS)),
    KEY("meshes", LIST(RC_RECORD("mesh", MESH))),
    KEY("skins", LIST(RC_RECORD("skin", SKIN))),
    KEY("nodes", LIST(RC_RECORD("node", NODE))),
    KEY("scenes", LIST(RECORD(KEY("nodes", LIST(INDEX("nodes")))))),
    KEY("scene", INDEX("scenes")),
    KEY("animations", LIST(UNREAD)),
    KEY("extensionsUsed", RC_LIST_OF(TEXT, 0, MAX_EXTENSIONS)),
    {0},
};
// clang-format on

const rc_type rc_gltf_type = {RC_KIND_RECORD, .name = "glTF", .fields = TOP};
