#include "core/scene/model/window.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>

enum { BUFFER_SIZE = 1 << 17 }; /* fits the level 2 cache */
#define MAX_FILE_SIZE ((size_t)4 << 30)

static void close_file(void *file)
{
    fclose(file);
}

static rc_status read_whole(rc_arena *arena, rc_window *window)
{
    rc_bytes bytes;
    RC_TRY(rc_file_read(arena, window->path, MAX_FILE_SIZE, &bytes, window->err));
    window->at = (const char *)bytes.data;
    window->end = window->at + bytes.size;
    window->size = bytes.size;
    return bytes.size ? RC_OK : rc_bad_input(window->err, "%s: the file is empty", window->path);
}

rc_status rc_window_open(rc_arena *arena, const char *path, rc_window *out, rc_error *err)
{
    *out = (rc_window){.path = path, .err = err};
    struct stat info;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > BUFFER_SIZE &&
        (size_t)info.st_size <= MAX_FILE_SIZE)
        out->file = fopen(path, "rbe");
    if (!out->file) /* This also explains a file that is missing or too large. */
        return read_whole(arena, out);
    RC_TRY(rc_arena_defer(arena, close_file, out->file, err));
    setbuf(out->file, NULL);
    RC_NEW(arena, out->buffer, BUFFER_SIZE + 1, err);
    out->at = out->end = out->buffer;
    out->unread = out->size = (uint64_t)info.st_size;
    rc_window_slide(out);
    return RC_OK;
}

void rc_window_slide(rc_window *window)
{
    if (!window->unread)
        return;
    const size_t kept = (size_t)(window->end - window->at),
                 wanted = RC_MIN(BUFFER_SIZE - kept, window->unread);
    memmove(window->buffer, window->at, kept);
    const size_t got = fread(window->buffer + kept, 1, wanted, window->file);
    if (got < wanted)
        window->read_error = ferror(window->file) ? errno : ENODATA;
    window->unread = got < wanted ? 0 : window->unread - got;
    window->buffer[kept + got] = 0;
    window->at = window->buffer;
    window->end = window->buffer + kept + got;
}

rc_status rc_window_finish(const rc_window *window, rc_status status)
{
    if (window->read_error)
        return rc_bad_input(window->err, "%s: cannot read: %s", window->path, strerror(window->read_error));
    return status;
}

void rc_window_locate(const rc_window *window)
{
    if (window->line)
        rc_error_prepend(window->err, "%s: line %" PRId64 ": ", window->path, window->line);
    else
        rc_error_prepend(window->err, "%s: byte %" PRIu64 ": ", window->path,
                         window->size - rc_window_left(window));
}

rc_status rc_window_start_text(rc_window *window)
{
    if (strncmp(window->at, "\xff\xfe", 2) == 0 || strncmp(window->at, "\xfe\xff", 2) == 0)
        return rc_bad_input(window->err, "%s: is UTF-16; save it as UTF-8", window->path);
    if (strncmp(window->at, "\xef\xbb\xbf", 3) == 0)
        window->at += 3;
    window->line = 1;
    return RC_OK;
}

void rc_window_skip_line(rc_window *window)
{
    while (rc_window_has(window, 2) || window->at < window->end) {
        const char c = *window->at++;
        if (c == '\n' || (c == '\r' && *window->at != '\n')) {
            window->line++;
            return;
        }
    }
}

rc_status rc_window_read_unusual_number(rc_window *window, double *out)
{
    const char *end = window->at;
    const int length = rc_window_word_length(window);
    if ((unsigned char)window->at[length] > ' ')
        return rc_bad_window(window, "\"%.40s\" is longer than the limit of %d characters for a number",
                             window->at, RC_MAX_WORD);
    if (!rc_scan_non_finite(&end) || end != window->at + length)
        return rc_bad_window(window, "\"%.*s\" is not a number; write such as -1.5 or 2e-3",
                             RC_MIN(length, 40), window->at);
    window->at = end;
    *out = NAN;
    return RC_OK;
}
