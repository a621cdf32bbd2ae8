/* Reads an STL or PLY file through a sliding window, so that a large one takes neither memory nor page
 * faults. Both formats come as bytes, and as lines of words. */
#ifndef RC_SCENE_MODEL_WINDOW_H
#define RC_SCENE_MODEL_WINDOW_H

#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/scene/model/decimal_fast.h"

#include <inttypes.h>
#include <string.h>

enum { RC_MAX_WORD = 255, RC_WINDOW_LOOKAHEAD = 2 * RC_MAX_WORD };

typedef struct rc_window {
    const char *path;
    const char *at, *end; /* a NUL is at `end` */
    uint64_t size;        /* of the file */
    uint64_t unread;      /* the bytes after `end` */
    int64_t line;         /* of `at` in text, or 0 among bytes */
    FILE *file;           /* NULL if the window holds all of it */
    char *buffer;
    int read_error;
    rc_error *err;
} rc_window;

/* The file is closed with the arena. An empty one is refused. */
rc_status rc_window_open(rc_arena *arena, const char *path, rc_window *out, rc_error *err);
/* To a reader, a failed read looks like the end of the file. So its status goes through this. */
rc_status rc_window_finish(const rc_window *window, rc_status status);
void rc_window_slide(rc_window *window);
/* Prepends "path: line L: " or "path: byte B: ". */
void rc_window_locate(const rc_window *window);

#define rc_bad_window(window, ...) \
    (rc_error_set((window)->err, __VA_ARGS__), rc_window_locate(window), RC_BAD_INPUT)

static inline uint64_t rc_window_left(const rc_window *window)
{
    return (uint64_t)(window->end - window->at) + window->unread;
}

/* Whether the file has `count` more bytes, a few thousand at most. They are then in the window. */
RC_INLINE bool rc_window_has(rc_window *window, ptrdiff_t count)
{
    if (window->end - window->at >= count)
        return true;
    rc_window_slide(window);
    return window->end - window->at >= count;
}

/* Skips a byte order mark, counts lines from here, and refuses UTF-16. */
rc_status rc_window_start_text(rc_window *window);
/* Moves to the start of the next line. */
void rc_window_skip_line(rc_window *window);

/* Moves to the line's next word, and says whether it has one. */
RC_INLINE bool rc_window_has_word(rc_window *window)
{
    while (rc_window_has(window, RC_WINDOW_LOOKAHEAD) || window->at < window->end) {
        const char c = *window->at;
        if ((unsigned char)c > ' ' || c == '\n' || c == '\r')
            return (unsigned char)c > ' ';
        do
            window->at++;
        while (*window->at == ' ');
    }
    return false;
}

/* The same on this line or a later one. False at the end of the file. */
RC_INLINE bool rc_window_find_word(rc_window *window)
{
    while (!rc_window_has_word(window)) {
        if (window->at == window->end)
            return false;
        window->line += window->at[0] == '\n' || window->at[1] != '\n';
        window->at++;
    }
    return true;
}

/* These take the window at a word. One that is longer than RC_MAX_WORD counts as several. */

static inline int rc_window_word_length(const rc_window *window)
{
    int length = 0;
    while (length < RC_MAX_WORD && (unsigned char)window->at[length] > ' ')
        length++;
    return length;
}

/* Moves past the word if it is `word`, in any letter case. */
RC_INLINE bool rc_window_accept(rc_window *window, const char *word)
{
    const size_t length = strlen(word);
    if (window->end - window->at < (ptrdiff_t)length || (unsigned char)window->at[length] > ' ' ||
        (memcmp(window->at, word, length) != 0 && strncasecmp(window->at, word, length) != 0))
        return false;
    window->at += length;
    return true;
}

rc_status rc_window_read_unusual_number(rc_window *window, double *out);

/* NaN and the infinities give NaN. */
RC_INLINE rc_status rc_window_read_number(rc_window *window, double *out)
{
    const char *end = window->at;
    if (window->end - end > RC_MAX_WORD) { /* room for the fast paths to read ahead */
        uint32_t integer;
        end += rc_read_digits(end, &integer);
        *out = integer;
        if ((unsigned char)*end <= ' ' ||
            ((end = rc_read_real(window->at, out)) && (unsigned char)*end <= ' ')) {
            window->at = end;
            return RC_OK;
        }
        end = window->at;
    }
    if (!rc_scan_real(&end, out) || (unsigned char)*end > ' ' || end - window->at > RC_MAX_WORD)
        return rc_window_read_unusual_number(window, out);
    window->at = end;
    return RC_OK;
}

#endif
