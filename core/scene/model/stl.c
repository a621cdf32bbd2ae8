#include "core/scene/model/stl.h"

#include "core/scene/model/faces.h"

/* A binary file is a comment, a count, and facets: a normal, three corners and a 16-bit attribute. */
enum { COMMENT_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50, CORNERS_AT = 12, ATTRIBUTE_AT = 48 };
enum { SNIFFED = 1024, BATCH = 32, TEXT_FACET_SIZE = 160 /* as exporters write it, or more */ };

typedef struct corner {
    float axis[3];
} corner;

typedef struct reader {
    rc_faces faces;
    uint32_t *vertices; /* a hash table of positions, with linear probing: index + 1 */
    int table_bits;
    rc_error *err;
} reader;

/* Adding 0 turns -0 into 0. */
RC_INLINE rc_vec3 point_of(corner at)
{
    return rc_vec(at.axis[0] + 0.0, at.axis[1] + 0.0, at.axis[2] + 0.0);
}

RC_INLINE uint32_t hash_of(rc_vec3 point)
{
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    /* A float leaves the low bits of a double empty. */
    const uint64_t sum = (bits[0] >> 29) * 0x9e3779b97f4a7c15 + (bits[1] >> 29) * 0xc2b2ae3d27d4eb4f +
                         (bits[2] >> 29) * 0x165667b19e3779f9;
    return (uint32_t)((sum ^ sum >> 32) * 0x9e3779b97f4a7c15 >> 32);
}

/* Compares bits, so that NaN is equal to itself and does not fill one run of slots. */
RC_INLINE uint32_t *slot_of(const reader *r, rc_vec3 point, uint32_t hash)
{
    const rc_vec3 *points = r->faces.mesh.positions.items;
    uint32_t slot = hash >> (32 - r->table_bits);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison) */
    while (r->vertices[slot] && memcmp(&points[r->vertices[slot] - 1], &point, sizeof point) != 0)
        slot = (slot + 1) & ((1u << r->table_bits) - 1);
    return &r->vertices[slot];
}

/* Keeps the table at most half full, with `more` vertices. */
static rc_status make_room(reader *r, size_t more)
{
    const rc_mesh *mesh = &r->faces.mesh;
    RC_TRY(rc_faces_check_limit(&r->faces, mesh->positions.count, RC_MAX_VERTICES, "vertices"));
    const int bits = rc_bit_length(mesh->positions.count + more) + 1;
    if (bits <= r->table_bits)
        return RC_OK;
    r->table_bits = bits;
    RC_NEW(r->faces.scratch, r->vertices, (size_t)1 << bits, r->err);
    for (uint32_t i = 0; i < mesh->positions.count; i++)
        *slot_of(r, mesh->positions.items[i], hash_of(mesh->positions.items[i])) = i + 1;
    return RC_OK;
}

RC_INLINE rc_status weld(reader *r, rc_vec3 point, uint32_t hash, uint32_t *index)
{
    uint32_t *slot = slot_of(r, point, hash);
    if (!*slot) {
        RC_PUSH(r->faces.arena, r->faces.mesh.positions, point, r->err);
        *slot = (uint32_t)r->faces.mesh.positions.count;
    }
    *index = *slot - 1;
    return RC_OK;
}

/* A closed surface has half as many vertices as triangles. */
static rc_status reserve(reader *r, size_t triangles)
{
    RC_RESERVE(r->faces.arena, r->faces.mesh.triangles, triangles, r->err);
    RC_RESERVE(r->faces.arena, r->faces.mesh.positions, triangles, r->err);
    return make_room(r, triangles / 2);
}

/* Magics writes "COLOR=" and the part's colour in the comment, and clears the top bit of a facet that has its
 * own. VisCAM sets that bit, and has blue in the lowest five. */
static rc_color facet_color(uint32_t attribute, bool magics, rc_color of_part)
{
    if (attribute == 0 || attribute >> 15 == magics)
        return of_part;
    const rc_color color =
        RC_RGB(rc_repeat_bits(attribute & 31, 5, 8), rc_repeat_bits(attribute >> 5 & 31, 5, 8),
               rc_repeat_bits(attribute >> 10 & 31, 5, 8));
    return magics ? color : rc_color_hex(color);
}

static uint32_t count_in_header(const void *header)
{
    uint32_t count;
    memcpy(&count, (const char *)header + COMMENT_SIZE, sizeof count);
    return count;
}

static rc_status count_facets(reader *r, size_t *out)
{
    rc_window *window = &r->faces.window;
    if (!rc_window_has(window, HEADER_SIZE))
        return rc_bad_window(window,
                             "not STL, or cut off: a text file starts with \"solid\", and a binary "
                             "one has a header of %d bytes",
                             HEADER_SIZE);
    const uint64_t bytes = window->size - HEADER_SIZE, room = bytes / FACET_SIZE;
    uint64_t count = count_in_header(window->at);
    if (count > room)
        return rc_bad_input(r->err,
                            "%s: byte %d: the header counts %" PRIu64 " triangles, but the file has room for "
                            "%" PRIu64 "; it is cut off, or not STL",
                            window->path, COMMENT_SIZE, count, room);
    /* A program that writes to a pipe cannot go back to fill in the count. */
    if (count == 0 && room > 0 && bytes % FACET_SIZE == 0) {
        count = room;
        rc_warn(r->faces.warnings,
                "%s: the header counts 0 triangles, but the %" PRIu64 " after it are drawn", window->path,
                room);
    }
    if (bytes > count * FACET_SIZE)
        rc_warn(r->faces.warnings,
                "%s: %" PRIu64 " bytes after the header's %" PRIu64 " triangles are left out", window->path,
                bytes - count * FACET_SIZE, count);
    *out = count;
    return rc_faces_check_limit(&r->faces, count, RC_MAX_TRIANGLES, "triangles");
}

/* Hashes a batch before probing for it, so that the cache misses overlap. */
static rc_status weld_facets(reader *r, const char *facets, size_t count, rc_triangle *out)
{
    rc_vec3 points[3 * BATCH];
    uint32_t hashes[3 * BATCH];
    RC_TRY(make_room(r, 3 * count));
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < 3; j++) {
            corner at;
            memcpy(&at, facets + i * FACET_SIZE + CORNERS_AT + j * sizeof at, sizeof at);
            points[3 * i + j] = point_of(at);
            hashes[3 * i + j] = hash_of(points[3 * i + j]);
            __builtin_prefetch(&r->vertices[hashes[3 * i + j] >> (32 - r->table_bits)]);
        }
    for (size_t i = 0; i < count; i++) {
        out[i] = (rc_triangle){{0}, RC_NO_INDICES, RC_NO_INDICES, 0};
        for (size_t j = 0; j < 3; j++)
            RC_TRY(weld(r, points[3 * i + j], hashes[3 * i + j], &out[i].positions[j]));
    }
    return RC_OK;
}

static rc_status read_binary(reader *r)
{
    rc_window *window = &r->faces.window;
    rc_mesh *mesh = &r->faces.mesh;
    size_t left;
    RC_TRY(count_facets(r, &left));
    RC_TRY(reserve(r, left));
    const uint8_t *magics = memmem(window->at, COMMENT_SIZE - 4, "COLOR=", 6);
    const rc_color of_part = magics ? RC_RGB(magics[6], magics[7], magics[8]) : RC_WHITE;
    window->at += HEADER_SIZE;
    uint32_t latest = UINT32_MAX, instance = 0;
    for (size_t count; (count = RC_MIN(left, BATCH)) && rc_window_has(window, (ptrdiff_t)count * FACET_SIZE);
         left -= count) {
        RC_TRY(weld_facets(r, window->at, count, mesh->triangles.items + mesh->triangles.count));
        for (size_t i = 0; i < count; i++, window->at += FACET_SIZE) {
            uint16_t attribute;
            memcpy(&attribute, window->at + ATTRIBUTE_AT, sizeof attribute);
            if (attribute != latest)
                RC_TRY(rc_faces_color(&r->faces, facet_color(attribute, magics, of_part), &instance));
            latest = attribute;
            mesh->triangles.items[mesh->triangles.count++].material_instance = instance;
        }
    }
    return RC_OK;
}

static rc_status unexpected(rc_window *window, const char *expected)
{
    if (rc_window_left(window) == (uint64_t)rc_window_word_length(window))
        return rc_bad_window(window, "expected %s, but the file ends; is it cut off?", expected);
    return rc_bad_window(window, "expected %s, found \"%.*s\"", expected,
                         RC_MIN(rc_window_word_length(window), 40), window->at);
}

RC_INLINE bool accept(rc_window *window, const char *word)
{
    return rc_window_find_word(window) && rc_window_accept(window, word);
}

/* Also takes "end loop" and "end facet". */
RC_INLINE bool accept_end(rc_window *window, const char *word)
{
    return accept(window, word) || (accept(window, "end") && accept(window, word + strlen("end")));
}

static rc_status read_vertex(reader *r)
{
    rc_window *window = &r->faces.window;
    corner at;
    for (int axis = 0; axis < 3; axis++) {
        double value;
        if (!rc_window_find_word(window))
            return unexpected(window, "a number");
        RC_TRY(rc_window_read_number(window, &value));
        at.axis[axis] = (float)value; /* as in a binary file, so that both give one picture */
    }
    uint32_t index;
    RC_TRY(rc_faces_check_limit(&r->faces, r->faces.corners.count + 1, RC_MAX_FACE_CORNERS,
                                "corners of a face"));
    RC_TRY(make_room(r, 1));
    RC_TRY(weld(r, point_of(at), hash_of(point_of(at)), &index));
    RC_PUSH(r->faces.scratch, r->faces.corners, index, r->err);
    return RC_OK;
}

static rc_status read_facet(reader *r)
{
    rc_window *window = &r->faces.window;
    for (int skipped = 0; !accept(window, "outer"); skipped++) { /* "normal" and its numbers */
        if (skipped == 4 || window->at == window->end)
            return unexpected(window, "\"outer loop\"");
        window->at += rc_window_word_length(window);
    }
    if (!accept(window, "loop"))
        return unexpected(window, "\"loop\"");
    r->faces.corners.count = 0;
    while (accept(window, "vertex"))
        RC_TRY(read_vertex(r));
    if (!accept_end(window, "endloop"))
        return unexpected(window, "\"vertex\" or \"endloop\"");
    if (!accept_end(window, "endfacet"))
        return unexpected(window, "\"endfacet\"");
    return rc_faces_add(&r->faces, RC_NO_INDEX, 0);
}

/* A name runs to the end of its line, unless the whole file is on one. */
static void skip_name(rc_window *window)
{
    while (rc_window_has_word(window) && strncasecmp(window->at, "facet normal ", 13) != 0)
        window->at += rc_window_word_length(window);
}

static rc_status read_text(reader *r)
{
    rc_window *window = &r->faces.window;
    uint32_t white;
    RC_TRY(rc_window_start_text(window));
    RC_TRY(reserve(r, RC_MIN(window->size / TEXT_FACET_SIZE, RC_MAX_TRIANGLES)));
    RC_TRY(rc_faces_color(&r->faces, RC_WHITE, &white));
    bool ended = false, colored = false;
    while (rc_window_find_word(window)) {
        if (rc_window_accept(window, "facet")) {
            RC_TRY(read_facet(r));
            ended = false;
            continue;
        }
        const bool is_color = rc_window_accept(window, "color");
        colored |= is_color;
        ended = strncasecmp(window->at, "end", 3) == 0;
        if (!is_color && !ended && strncasecmp(window->at, "solid", 5) != 0)
            return unexpected(window, r->faces.mesh.triangles.count ? "\"facet\" or \"endsolid\""
                                                                    : "STL's \"solid\" or \"facet\"");
        skip_name(window);
    }
    if (colored)
        rc_warn(r->faces.warnings, "%s: \"color\" lines are left out; give the object a \"material\"",
                window->path);
    if (!ended && r->faces.mesh.triangles.count)
        rc_warn(r->faces.warnings, "%s: ends with no \"endsolid\", so it may be cut off", window->path);
    return RC_OK;
}

static bool has_binary_size(rc_bytes start, uint64_t size)
{
    return start.size >= HEADER_SIZE &&
           size == HEADER_SIZE + (uint64_t)count_in_header(start.data) * FACET_SIZE;
}

bool rc_looks_like_stl(rc_bytes start, uint64_t size)
{
    return has_binary_size(start, size) ||
           (start.size > 5 && memcmp(start.data, "solid", 5) == 0 && start.data[5] <= ' ');
}

/* Many binary files start with "solid" too, and some text files pad their name with NULs. */
static bool is_binary(rc_window *window)
{
    rc_window_has(window, SNIFFED);
    const rc_bytes start = {(const uint8_t *)window->at, (size_t)RC_MIN(window->end - window->at, SNIFFED)};
    return has_binary_size(start, window->size) ||
           (memchr(start.data, 0, start.size) && !memmem(start.data, start.size, "outer loop", 10) &&
            start.data[0] < 0xfe /* UTF-16 */);
}

static rc_status read_file(reader *r, const char *path)
{
    rc_window *window = &r->faces.window;
    RC_TRY(rc_window_open(r->faces.scratch, path, window, r->err));
    RC_TRY(rc_window_finish(window, is_binary(window) ? read_binary(r) : read_text(r)));
    return rc_faces_finish(&r->faces);
}

rc_status rc_stl_read(rc_loader *loader, rc_arena *arena, const char *path, rc_mesh *out, rc_error *err)
{
    rc_arena scratch = {0};
    reader r = {{.arena = arena, .scratch = &scratch, .warnings = loader->warnings}, .err = err};
    const rc_status status = read_file(&r, path);
    *out = r.faces.mesh;
    rc_arena_free(&scratch);
    return status;
}
