#include "core/capture/dump/scanner.h"

#include "core/base/numbers.h"

#include <inttypes.h>

/* A chunk fits the processor's cache. The padding is for a last line break, and for reading eight bytes. */
enum { CHUNK = 1 << 17, PADDING = 16, MAX_QUOTED = 40 };

rc_status rc_vcd_scanner_create(rc_arena *arena, rc_dump_input *input, rc_vcd_scanner *out, rc_error *err)
{
    *out = (rc_vcd_scanner){arena, input, .capacity = 2 * (size_t)CHUNK};
    RC_NEW(arena, out->buffer, out->capacity + PADDING, err);
    RC_NEW(arena, out->declared, (1 << RC_VCD_CODE_BITS) / 8, err);
    out->at = out->limit = out->buffer;
    return RC_OK;
}

static int64_t count_lines(const char *from, const char *to)
{
    uint32_t count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

/* Moves what is not read yet to the start, and leaves room for a chunk. */
static rc_status make_room(rc_vcd_scanner *s, rc_error *err)
{
    const size_t whole = (size_t)(s->limit - s->at);
    s->lines += count_lines(s->buffer, s->at);
    s->size -= (size_t)(s->at - s->buffer);
    if (s->at > s->buffer)
        memmove(s->buffer, s->at, s->size);
    if (s->size > RC_MAX_VCD_WORD + (size_t)CHUNK)
        return rc_bad_input(err, "%s: line %" PRId64 ": a word is longer than the limit of %d MiB",
                            s->input->path, s->lines + 1, RC_MAX_VCD_WORD >> 20);
    if (s->size + CHUNK > s->capacity) {
        s->capacity = RC_MIN(2 * s->capacity, RC_MAX_VCD_WORD + 2 * (size_t)CHUNK);
        s->buffer = rc_arena_resize(s->arena, s->buffer, s->capacity + PADDING, 1);
        if (!s->buffer)
            return rc_out_of_memory(err);
    }
    s->at = s->buffer;
    s->limit = s->buffer + whole;
    return RC_OK;
}

rc_status rc_vcd_fill(rc_vcd_scanner *s, rc_error *err)
{
    size_t count;
    RC_TRY(make_room(s, err));
    const char *added = s->buffer + s->size;
    RC_TRY(rc_dump_input_read(s->input, s->buffer + s->size, CHUNK, &count, err));
    s->size += count;
    s->unterminated = s->input->ended && added > s->limit;
    if (s->unterminated)
        s->buffer[s->size++] = '\n';
    const char *end = s->buffer + s->size;
    while (end > added && (unsigned char)end[-1] > ' ')
        end--;
    s->limit = end > added ? end : s->limit;
    return RC_OK;
}

rc_status rc_vcd_refuse(const rc_vcd_scanner *s, const char *at, const char *problem, rc_error *err)
{
    const int64_t line = s->lines + count_lines(s->buffer, at) + 1;
    if (s->unterminated && count_lines(at, s->limit) <= 1)
        return rc_environment_error(err, "%s: is cut short in the middle of line %" PRId64, s->input->path,
                                    line);
    rc_error_set(err, "%s: line %" PRId64 ": %s: \"", s->input->path, line, problem);
    for (const char *c = at; c < RC_MIN(s->limit, at + MAX_QUOTED) && *c != '\n' && *c != '\r'; c++)
        rc_error_append(err, "%c", *c >= ' ' && *c <= '~' ? *c : '?');
    rc_error_append(err, "\"");
    return RC_BAD_INPUT;
}
