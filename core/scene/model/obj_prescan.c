#include "core/scene/model/obj_prescan.h"

#include "core/base/numbers.h"

#include <string.h>

typedef uint8_t byte_vector __attribute__((vector_size(16)));

enum { V_LINES, VN_LINES, VT_LINES, F_LINES, SPACES, COUNTERS };

RC_INLINE byte_vector load_vector(const char *at)
{
    byte_vector loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded;
}

/* Counts in up to 255 vectors of text, so that no 8-bit sum overflows, and returns where it stopped. */
static const char *count_block(const char *at, const char *end, size_t counts[COUNTERS])
{
    byte_vector sums[COUNTERS] = {0};
    for (int i = 0; i < UINT8_MAX && end - at > (int)sizeof(byte_vector); i++, at += sizeof(byte_vector)) {
        const byte_vector before = load_vector(at), first = load_vector(at + 1), second = load_vector(at + 2);
        const byte_vector starts = (byte_vector)(before == '\n'), v = starts & (byte_vector)(first == 'v');
        sums[V_LINES] -= v;
        sums[VN_LINES] -= v & (byte_vector)(second == 'n');
        sums[VT_LINES] -= v & (byte_vector)(second == 't');
        sums[F_LINES] -= starts & (byte_vector)(first == 'f');
        sums[SPACES] -= (byte_vector)(before == ' ');
    }
    for (int kind = 0; kind < COUNTERS; kind++)
        for (size_t i = 0; i < sizeof(byte_vector); i++)
            counts[kind] += sums[kind][i];
    return at;
}

/* The first line and the last bytes are counted in padded copies, so that no load goes outside the text. */
static void count_lines(const char *at, const char *end, size_t counts[COUNTERS])
{
    char first[2 * sizeof(byte_vector)] = "\n", last[2 * sizeof(byte_vector)] = "";
    memcpy(first + 1, at, RC_MIN((size_t)(end - at), 2));
    count_block(first, first + sizeof first, counts);
    while (end - at > (int)sizeof(byte_vector))
        at = count_block(at, end, counts);
    memcpy(last, at, (size_t)(end - at));
    count_block(last, last + sizeof last, counts);
}

/* A lower bound: on each face it stops at a tab, a comment or the end of the line. */
static size_t count_triangles(const char *at, const char *end)
{
    size_t triangles = 0;
    while (triangles <= RC_MAX_TRIANGLES && (at = memchr(at, '\n', (size_t)(end - at)))) {
        if (*++at != 'f' || at[1] != ' ')
            continue;
        size_t corners = 0;
        for (; *at >= '-' || *at == ' '; at++)
            corners += at[0] == ' ' && at[1] >= '-' && at[1] <= '9';
        triangles += RC_MAX(corners, 2) - 2;
    }
    return triangles;
}

static rc_status check_count(const char *path, size_t count, int limit, const char *what, rc_error *err)
{
    return count <= (size_t)limit
               ? RC_OK
               : rc_bad_input(err, "%s: the file is past the limit of %d %s", path, limit, what);
}

rc_status rc_obj_reserve(rc_arena *arena, const char *path, const char *text, const char *end, rc_mesh *mesh,
                         rc_error *err)
{
    enum { SPARE = 16 };
    size_t counts[COUNTERS] = {0};
    count_lines(text, end, counts);
    /* A face has two spaces more than it has triangles. */
    const size_t other_spaces = 3 * counts[V_LINES] - counts[VT_LINES] + 2 * counts[F_LINES];
    const size_t by_spaces = counts[SPACES] - RC_MIN(other_spaces, counts[SPACES]);
    const size_t triangles = RC_CLAMP(by_spaces, counts[F_LINES], 4 * counts[F_LINES]);
    const size_t positions = counts[V_LINES] - counts[VN_LINES] - counts[VT_LINES];
    RC_TRY(check_count(path, positions, RC_MAX_VERTICES, "vertices", err));
    RC_TRY(check_count(path, counts[VN_LINES], RC_MAX_CORNERS, "normals", err));
    RC_TRY(check_count(path, counts[VT_LINES], RC_MAX_CORNERS, "texture coordinates", err));
    RC_TRY(check_count(path, counts[F_LINES], RC_MAX_TRIANGLES, "triangles", err));
    if (by_spaces + SPARE > RC_MAX_TRIANGLES)
        RC_TRY(check_count(path, count_triangles(text, end), RC_MAX_TRIANGLES, "triangles", err));
    /* The largest first, so that the others share its huge pages. */
    RC_RESERVE(arena, mesh->triangles, RC_MIN(triangles + SPARE, RC_MAX_TRIANGLES), err);
    RC_RESERVE(arena, mesh->positions, RC_MIN(positions + SPARE, RC_MAX_VERTICES), err);
    RC_RESERVE(arena, mesh->normals, RC_MIN(counts[VN_LINES] + SPARE, RC_MAX_VERTICES), err);
    RC_RESERVE(arena, mesh->uvs, RC_MIN(counts[VT_LINES] + SPARE, RC_MAX_VERTICES), err);
    return RC_OK;
}
