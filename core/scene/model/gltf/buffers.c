#include "core/scene/model/gltf/buffers.h"

#include "core/base/base64.h"
#include "core/base/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_data_uri(const char *uri)
{
    return strncasecmp(uri, "data:", 5) == 0;
}

/* A % that no two hex digits follow stands for itself. A NUL follows the data. */
static rc_status percent_decode(rc_gltf *gltf, const char *text, rc_bytes *out)
{
    uint8_t *bytes;
    RC_NEW(gltf->scratch, bytes, strlen(text) + 1, gltf->err);
    for (*out = (rc_bytes){bytes, 0}; *text; out->size++) {
        const bool escaped = text[0] == '%' && rc_hex_digit(text[1]) >= 0 && rc_hex_digit(text[2]) >= 0;
        bytes[out->size] = (uint8_t)(escaped ? rc_hex_digit(text[1]) * 16 + rc_hex_digit(text[2]) : *text);
        text += escaped ? 3 : 1;
    }
    return RC_OK;
}

/* Whether the name has no scheme or drive, is not absolute, and never climbs above where it starts. */
static bool stays_below(const char *name)
{
    if (name[0] == '/' || name[0] == '\\' || name[strcspn(name, ":/\\")] == ':')
        return false;
    for (size_t depth = 0, length; *name; name += length + strspn(name + length, "/\\")) {
        length = strcspn(name, "/\\");
        const bool up = length == 2 && strncmp(name, "..", 2) == 0;
        if (up && depth == 0)
            return false;
        depth = up ? depth - 1 : depth + (length > 1 || *name != '.');
    }
    return true;
}

static bool is_below(const char *path, const char *folder, size_t length)
{
    return strncmp(path, folder, length) == 0 && (length == 1 || path[length] == '/');
}

/* Build tools link a model and its files alike, so the folder where the model really is counts too. */
static bool links_outside(const char *model, const char *path)
{
    char target[PATH_MAX], named[PATH_MAX], folder[PATH_MAX];
    if (!realpath(path, target))
        return false;
    snprintf(named, sizeof named, "%.*s.", (int)(rc_path_name(model) - model), model);
    if (realpath(named, folder) && is_below(target, folder, strlen(folder)))
        return false;
    return !realpath(model, folder) || !is_below(target, folder, (size_t)(rc_path_name(folder) - folder - 1));
}

static rc_status find_file(rc_gltf *gltf, const cJSON *uri, const char **out)
{
    const char *model = gltf->json.path, *written = uri->valuestring, *as_written;
    rc_bytes decoded;
    RC_TRY(percent_decode(gltf, written, &decoded));
    const char *name = (const char *)decoded.data;
    if (decoded.size == 0 || strlen(name) != decoded.size)
        return rc_bad_gltf(gltf, uri, "\"%.200s\" is not the name of a file", written);
    if (!stays_below(name) || !stays_below(written))
        return rc_bad_gltf(gltf, uri,
                           "\"%.200s\" is outside the model's folder; a glTF file may name only files in or "
                           "below it, so copy it in and name it there",
                           written);
    RC_TRY(rc_path_resolve(gltf->loader->arena, model, name, out, gltf->err));
    if (strcmp(name, written) != 0 && access(*out, F_OK) != 0) { /* Some exporters escape nothing. */
        RC_TRY(rc_path_resolve(gltf->loader->arena, model, written, &as_written, gltf->err));
        *out = access(as_written, F_OK) == 0 ? as_written : *out;
    }
    if (links_outside(model, *out))
        return rc_bad_gltf(gltf, uri,
                           "\"%.200s\" is a link that leads outside the model's folder; copy the file in",
                           written);
    return rc_loader_add_input(gltf->loader, *out, gltf->err);
}

rc_status rc_gltf_find_files(rc_gltf *gltf, bool images)
{
    RC_NEW(gltf->scratch, gltf->buffers, gltf->lists[RC_GLTF_BUFFERS].count, gltf->err);
    for (int list = RC_GLTF_BUFFERS; list <= (images ? RC_GLTF_IMAGES : RC_GLTF_BUFFERS); list++) {
        RC_NEW(gltf->scratch, gltf->paths[list], gltf->lists[list].count, gltf->err);
        for (size_t i = 0; i < gltf->lists[list].count; i++) {
            const cJSON *uri = rc_json_get(gltf->lists[list].items[i], "uri");
            if (uri && !is_data_uri(uri->valuestring))
                RC_TRY(find_file(gltf, uri, &gltf->paths[list][i]));
        }
    }
    return RC_OK;
}

static rc_status decode_data_uri(rc_gltf *gltf, const cJSON *uri, rc_bytes *out)
{
    const char *comma = strchr(uri->valuestring, ',');
    if (!comma)
        return rc_bad_gltf(gltf, uri, "a data URI needs a comma before its data");
    if (comma - uri->valuestring < 7 || strncasecmp(comma - 7, ";base64", 7) != 0)
        return percent_decode(gltf, comma + 1, out);
    RC_TRY_AT(&gltf->json, uri, gltf->err, rc_base64_decode(gltf->scratch, comma + 1, out, gltf->err));
    return RC_OK;
}

static rc_status read_buffer(rc_gltf *gltf, size_t index, rc_bytes *out)
{
    const cJSON *item = gltf->lists[RC_GLTF_BUFFERS].items[index], *uri = rc_json_get(item, "uri");
    const char *path = gltf->paths[RC_GLTF_BUFFERS][index];
    struct stat info;
    if (path) {
        RC_TRY(rc_gltf_count_bytes(gltf, uri, stat(path, &info) == 0 ? (uint64_t)info.st_size : 0));
        RC_TRY_AT(&gltf->json, uri, gltf->err,
                  rc_file_read(gltf->scratch, path, RC_GLTF_MAX_BYTES, out, gltf->err));
    } else if (uri) {
        RC_TRY(decode_data_uri(gltf, uri, out));
    } else if (index == 0 && gltf->binary.data) {
        *out = gltf->binary;
    } else {
        return rc_bad_gltf(gltf, item, "has no \"uri\", and no chunk of a GLB file holds it");
    }
    const size_t length = rc_gltf_size(item, "byteLength");
    if (length > out->size)
        return rc_bad_gltf(gltf, item, "has a byteLength of %zu, but %s has %zu bytes; is it cut off?",
                           length, path ? path : "its data", out->size);
    out->size = length;
    return RC_OK;
}

rc_status rc_gltf_view(rc_gltf *gltf, const cJSON *index, rc_bytes *out)
{
    const cJSON *view = rc_gltf_item(gltf, RC_GLTF_VIEWS, index);
    const size_t named = rc_gltf_size(view, "buffer"), offset = rc_gltf_size(view, "byteOffset"),
                 length = rc_gltf_size(view, "byteLength");
    rc_bytes *buffer = &gltf->buffers[named];
    if (!buffer->data)
        RC_TRY(read_buffer(gltf, named, buffer));
    if (offset + length > buffer->size)
        return rc_bad_gltf(gltf, view, "ends at byte %zu, but buffers[%zu] has %zu", offset + length, named,
                           buffer->size);
    *out = (rc_bytes){buffer->data + offset, length};
    return RC_OK;
}

rc_status rc_gltf_embedded_image(rc_gltf *gltf, const cJSON *image, rc_bytes *out)
{
    const cJSON *uri = rc_json_get(image, "uri"), *view = rc_json_get(image, "bufferView");
    if (!uri && !view)
        return rc_bad_gltf(gltf, image, "has neither a \"uri\" nor a \"bufferView\"");
    return uri ? decode_data_uri(gltf, uri, out) : rc_gltf_view(gltf, view, out);
}
