#include "core/scene/model/stl.h"

#include "core/scene/model/faces.h"
#include "core/scene/model/stl_fast.h"
#include "core/scene/model/welder.h"

/* A binary file is a comment, a count, and facets: a normal, three corners and a 16-bit attribute. */
enum { COMMENT_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50, CORNERS_AT = 12, ATTRIBUTE_AT = 48 };
enum {
    SNIFFED = 1024,
    BATCH = RC_WELD_BATCH / 3,
    TEXT_FACET_SIZE = 160 /* as exporters write it, or more */
};

typedef rc_stl_corner corner;

typedef struct reader {
    rc_faces faces;
    rc_welder welder; /* of corners, which become the positions at the end */
    size_t room;      /* for its items */
    rc_error *err;
} reader;

static rc_status weld(reader *r, corner *corners, size_t count, uint32_t *indices)
{
    if (r->welder.count + count > r->room) {
        r->room = 2 * r->room + count;
        r->welder.items = rc_arena_resize(r->faces.scratch, r->welder.items, r->room, sizeof *corners);
        if (!r->welder.items)
            return rc_out_of_memory(r->err);
    }
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i].axis[axis] += 0.0F; /* -0 becomes 0 */
    RC_TRY(rc_weld(r->faces.scratch, &r->welder, corners, count, sizeof *corners, indices, r->err));
    return rc_faces_check_limit(&r->faces, r->welder.count, RC_MAX_VERTICES, "vertices");
}

/* Adds up to BATCH triangles, of the first material instance. */
static rc_status add_triangles(reader *r, corner *corners, size_t count)
{
    uint32_t indices[BATCH][3];
    RC_TRY(rc_faces_check_limit(&r->faces, r->faces.mesh.triangles.count + count, RC_MAX_TRIANGLES,
                                "triangles"));
    RC_TRY(weld(r, corners, 3 * count, (uint32_t *)indices));
    for (size_t i = 0; i < count; i++)
        RC_PUSH(
            r->faces.arena, r->faces.mesh.triangles,
            ((rc_triangle){{indices[i][0], indices[i][1], indices[i][2]}, RC_NO_INDICES, RC_NO_INDICES, 0}),
            r->err);
    return RC_OK;
}

/* A closed surface has half as many vertices as triangles. */
static rc_status reserve(reader *r, size_t triangles)
{
    corner *corners;
    r->room = triangles / 2 + triangles / 8 + RC_WELD_BATCH;
    RC_RESERVE(r->faces.arena, r->faces.mesh.triangles, triangles, r->err);
    RC_NEW(r->faces.scratch, corners, r->room, r->err);
    r->welder.items = corners;
    return rc_weld_reserve(r->faces.scratch, &r->welder, sizeof *corners, r->room, r->err);
}

static rc_status add_positions(reader *r)
{
    rc_mesh *mesh = &r->faces.mesh;
    const corner *corners = r->welder.items;
    RC_RESERVE(r->faces.arena, mesh->positions, r->welder.count, r->err);
    mesh->positions.count = r->welder.count;
    for (size_t i = 0; i < r->welder.count; i++)
        mesh->positions.items[i] = rc_vec(corners[i].axis[0], corners[i].axis[1], corners[i].axis[2]);
    return RC_OK;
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
        corner corners[3 * BATCH];
        for (size_t i = 0; i < count; i++)
            memcpy(&corners[3 * i], window->at + i * FACET_SIZE + CORNERS_AT, 3 * sizeof *corners);
        RC_TRY(add_triangles(r, corners, count));
        for (size_t i = 0; i < count; i++, window->at += FACET_SIZE) {
            uint16_t attribute;
            memcpy(&attribute, window->at + ATTRIBUTE_AT, sizeof attribute);
            if (attribute != latest)
                RC_TRY(rc_faces_color(&r->faces, facet_color(attribute, magics, of_part), &instance));
            latest = attribute;
            mesh->triangles.items[mesh->triangles.count - count + i].material_instance = instance;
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
    RC_TRY(weld(r, &at, 1, &index));
    RC_PUSH(r->faces.scratch, r->faces.corners, index, r->err);
    return RC_OK;
}

static rc_status read_facet(reader *r)
{
    rc_window *window = &r->faces.window;
    for (const int64_t line = window->line; !accept(window, "outer");) { /* "normal" and its numbers */
        if (window->line > line + 4 || window->at == window->end || strncasecmp(window->at, "vertex", 6) == 0)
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

/* The fast path: up to BATCH facets as exporters write them. Returns how many. */
static size_t read_plain_facets(rc_window *window, corner *out)
{
    size_t count = 0;
    while (count < BATCH && rc_window_has(window, RC_STL_LOOKAHEAD) &&
           rc_stl_read_fast(&window->at, &window->line, out + 3 * count))
        count++;
    return count;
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
        corner corners[3 * BATCH];
        const size_t count = read_plain_facets(window, corners);
        if (count || rc_window_accept(window, "facet")) {
            RC_TRY(count ? add_triangles(r, corners, count) : read_facet(r));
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
    RC_TRY(add_positions(r));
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
