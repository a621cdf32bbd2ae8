#include "core/scene/model/gltf/document.h"

#include "core/base/numbers.h"

#include <string.h>

enum { MAX_VALUES = 1 << 23, MAX_JSON_SIZE = 256 << 20 };
enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static const char *const EXTENSIONS[] = {
    "EXT_mesh_gpu_instancing", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_node_visibility", "KHR_texture_transform",
    /* These hold only metadata. */
    "FB_ngon_encoding", "KHR_xmp", "KHR_xmp_json_ld", NULL};

static rc_status refuse_version_1(const rc_gltf *gltf)
{
    rc_text command = {"assimp export"};
    rc_text_append_for_shell(&command, gltf->json.path);
    return rc_bad_gltf(gltf, NULL,
                       "is glTF 1.0, and only 2.0 is read; convert it: %s converted.glb -fglb2 -embtex",
                       command.text);
}

static size_t word_at(rc_bytes file, size_t at)
{
    uint32_t word;
    memcpy(&word, file.data + at, sizeof word);
    return word;
}

/* Reads the chunk at *at, and moves past it. */
static rc_status read_chunk(rc_gltf *gltf, rc_bytes file, size_t *at, rc_bytes *out)
{
    const size_t start = *at + CHUNK_HEADER_SIZE;
    if (start > file.size || word_at(file, *at) > file.size - start)
        return rc_bad_gltf(gltf, NULL,
                           "byte %zu: this chunk runs past the end, at byte %zu; is the file cut off?", *at,
                           file.size);
    *out = (rc_bytes){file.data + start, word_at(file, *at)};
    *at = start + out->size;
    return RC_OK;
}

static rc_status split_glb(rc_gltf *gltf, rc_bytes file, rc_bytes *json)
{
    if (file.size < GLB_HEADER_SIZE)
        return rc_bad_gltf(gltf, NULL, "byte %zu: the file ends inside its header; is it cut off?",
                           file.size);
    const size_t version = word_at(file, 4), length = word_at(file, 8);
    if (version == 1)
        return refuse_version_1(gltf);
    if (version != 2)
        return rc_bad_gltf(gltf, NULL, "byte 4: is GLB version %zu, and only 2 is read", version);
    if (length > file.size)
        return rc_bad_gltf(gltf, NULL,
                           "byte 8: the header counts %zu bytes, but the file has %zu; is it cut off?",
                           length, file.size);
    size_t at = GLB_HEADER_SIZE;
    RC_TRY(read_chunk(gltf, file, &at, json));
    if (memcmp(json->data - 4, "JSON", 4) != 0)
        return rc_bad_gltf(gltf, NULL, "byte 16: the first chunk is not JSON, so the file is damaged");
    if (at + CHUNK_HEADER_SIZE <= file.size && memcmp(file.data + at + 4, "BIN", 4) == 0)
        RC_TRY(read_chunk(gltf, file, &at, &gltf->binary));
    while (json->size > 0 && json->data[json->size - 1] == 0) /* The padding should be spaces. */
        json->size--;
    return RC_OK;
}

static rc_status parse(rc_gltf *gltf, const char *path)
{
    rc_bytes json;
    gltf->json.path = path;
    RC_TRY(rc_file_read(gltf->scratch, path, RC_GLTF_MAX_BYTES, &json, gltf->err));
    gltf->bytes = json.size;
    const char *text = (const char *)json.data;
    const bool is_glb = strncmp(text, "glTF", 4) == 0;
    if (is_glb)
        RC_TRY(split_glb(gltf, json, &json));
    if (json.size > MAX_JSON_SIZE)
        return rc_bad_gltf(gltf, NULL, "its JSON is larger than the limit of %d MiB", MAX_JSON_SIZE >> 20);
    if (memchr(json.data, 0, json.size))
        return rc_bad_gltf(
            gltf, NULL, "%s",
            is_glb ? "its JSON chunk has NUL bytes, so the file is damaged"
                   : "is neither GLB, which starts with \"glTF\", nor JSON in UTF-8: it has NUL bytes");
    if (is_glb)
        RC_TRY(rc_arena_printf(gltf->scratch, &text, gltf->err, "%.*s", (int)json.size, json.data));
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    RC_TRY(rc_json_check_count(path, text, MAX_VALUES, gltf->err));
    return rc_json_parse(gltf->scratch, path, text, &gltf->json, gltf->err);
}

static rc_status check_version(const rc_gltf *gltf)
{
    const cJSON *asset = rc_json_get(gltf->json.root, "asset");
    const char *version = rc_json_text(asset, "version"), *least = rc_json_text(asset, "minVersion");
    if (version ? strncmp(version, "1.", 2) == 0 : cJSON_IsObject(rc_json_get(gltf->json.root, "meshes")))
        return refuse_version_1(gltf);
    if (!version)
        return rc_bad_gltf(gltf, NULL,
                           "is not glTF, which has an \"asset\" with a \"version\" such as \"2.0\"");
    if (version[0] != '2' || (version[1] && version[1] != '.') || (least && strcmp(least, "2.0") > 0))
        return rc_bad_gltf(gltf, asset, "needs glTF %.20s, and only 2.0 is read", least ? least : version);
    return RC_OK;
}

static rc_status check_required_extensions(const rc_gltf *gltf)
{
    const cJSON *required = rc_json_get(gltf->json.root, "extensionsRequired"), *name;
    rc_text lacking = {""};
    cJSON_ArrayForEach (name, required)
        if (cJSON_IsString(name) && rc_word_index(EXTENSIONS, name->valuestring) < 0 &&
            strlen(lacking.text) < 1000)
            rc_text_append(&lacking, "%s%.80s", lacking.text[0] ? ", " : "", name->valuestring);
    if (lacking.text[0])
        return rc_bad_gltf(gltf, required, "rendercli lacks %s; export the model again without",
                           lacking.text);
    return RC_OK;
}

static rc_status list_items(rc_gltf *gltf)
{
    for (int list = 0; list < RC_GLTF_LISTS; list++) {
        const cJSON *items = rc_json_get(gltf->json.root, rc_gltf_type.fields[list].key), *item;
        RC_NEW(gltf->scratch, gltf->lists[list].items, cJSON_GetArraySize(items), gltf->err);
        cJSON_ArrayForEach (item, items)
            gltf->lists[list].items[gltf->lists[list].count++] = item;
    }
    return RC_OK;
}

static rc_status check_indices(const rc_gltf *gltf, const cJSON *item, const rc_type *type)
{
    for (int list = 0; type->kind == RC_KIND_INTEGER && type->name && list < RC_GLTF_LISTS; list++)
        if (strcmp(type->name, rc_gltf_type.fields[list].key) == 0 &&
            (size_t)item->valueint >= gltf->lists[list].count)
            return rc_bad_gltf(gltf, item, "names %s[%d], but the file has %zu, which count from 0",
                               type->name, item->valueint, gltf->lists[list].count);
    for (const cJSON *child = item->child; child; child = child->next)
        RC_TRY(check_indices(
            gltf, child, type->kind == RC_KIND_RECORD ? rc_type_of_key(type, child->string) : type->item));
    return RC_OK;
}

rc_status rc_gltf_open(rc_gltf *gltf, const char *path)
{
    RC_TRY(parse(gltf, path));
    RC_TRY(check_version(gltf));
    RC_TRY(check_required_extensions(gltf));
    RC_TRY(rc_json_check_known_keys(&gltf->json, &rc_gltf_type, gltf->err));
    RC_TRY(list_items(gltf));
    RC_TRY(check_indices(gltf, gltf->json.root, &rc_gltf_type));
    const cJSON *used = rc_json_get(gltf->json.root, "extensionsUsed"), *name;
    cJSON_ArrayForEach (name, used)
        if (rc_word_index(EXTENSIONS, name->valuestring) < 0)
            RC_TRY(rc_gltf_leave_out(gltf, name->valuestring));
    if (cJSON_GetArraySize(rc_json_get(gltf->json.root, "animations")) > 0)
        RC_TRY(rc_gltf_leave_out(gltf, "animations"));
    return RC_OK;
}

rc_status rc_gltf_count_bytes(rc_gltf *gltf, const cJSON *item, uint64_t bytes)
{
    if (bytes > RC_GLTF_MAX_BYTES - gltf->bytes)
        return rc_bad_gltf(gltf, item, "takes the model past the limit of %d MiB", RC_GLTF_MAX_BYTES >> 20);
    gltf->bytes += bytes;
    return RC_OK;
}

rc_status rc_gltf_leave_out(rc_gltf *gltf, const char *what)
{
    for (size_t i = 0; i < gltf->left_out.count; i++)
        if (strcmp(gltf->left_out.items[i], what) == 0)
            return RC_OK;
    RC_PUSH(gltf->scratch, gltf->left_out, what, gltf->err);
    return RC_OK;
}

void rc_gltf_warn_of_left_out(const rc_gltf *gltf)
{
    rc_text all = {""};
    for (size_t i = 0; i < gltf->left_out.count; i++)
        rc_text_append(&all, "%s%.80s", i ? "; " : "", gltf->left_out.items[i]);
    if (gltf->left_out.count)
        rc_warn(gltf->loader->warnings, "%s: drawn without: %s", gltf->json.path, all.text);
}
