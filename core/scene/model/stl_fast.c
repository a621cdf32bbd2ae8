#include "core/scene/model/stl_fast.h"

#include "core/scene/model/decimal_fast.h"

/* With these, a facet is well within RC_STL_LOOKAHEAD. */
enum { LONGEST_INDENT = 32, LONGEST_NORMAL = 128 };

/* Each of these returns where it stopped, or NULL for text that it leaves to the full reader. */

RC_INLINE const char *skip_blanks(const char *at)
{
    for (const char *last = at + LONGEST_INDENT; (*at == ' ' || *at == '\t') && at < last;)
        at++;
    return at;
}

RC_INLINE const char *skip_line_end(const char *at)
{
    if (*at == '\n')
        return at + 1;
    at = skip_blanks(at);
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

RC_INLINE const char *read_words(const char *at, const char *words)
{
    at = skip_blanks(at);
    return memcmp(at, words, strlen(words)) == 0 ? at + strlen(words) : NULL;
}

RC_INLINE const char *read_next_line(const char *at, const char *words)
{
    return (at = skip_line_end(at)) ? read_words(at, words) : NULL;
}

RC_INLINE const char *read_vertex(const char *at, rc_stl_corner *out)
{
    if (!(at = read_next_line(at, "vertex")))
        return NULL;
    for (int axis = 0; axis < 3; axis++) {
        double value;
        if (*at != ' ' || !(at = rc_read_real(skip_blanks(at + 1), &value)))
            return NULL;
        out->axis[axis] = (float)value;
    }
    return at;
}

bool rc_stl_read_fast(const char **cursor, int64_t *line, rc_stl_corner out[3])
{
    enum { LINE_ENDS = 6 };
    const char *at = *cursor;
    int empty = 0;
    for (const char *next; empty < 2 && (next = skip_line_end(at)); at = next)
        empty++;
    if (!(at = read_words(at, "facet normal ")) || !(at = memchr(at, '\n', LONGEST_NORMAL)) ||
        !(at = read_next_line(at, "outer loop")))
        return false;
    for (int i = 0; i < 3; i++)
        if (!(at = read_vertex(at, &out[i])))
            return false;
    if (!(at = read_next_line(at, "endloop")) || !(at = read_next_line(at, "endfacet")) ||
        (unsigned char)*at > ' ')
        return false;
    *cursor = at;
    *line += empty + LINE_ENDS;
    return true;
}
