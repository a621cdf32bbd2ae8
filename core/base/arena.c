#include "core/base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Each allocation is a block of its own, so that AddressSanitizer sees its bounds. */
typedef struct rc_arena_block {
    struct rc_arena_block *older, *newer;
    void (*release)(void *);
    void *resource;
    max_align_t memory[];
} block;

static size_t block_size(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX - sizeof(block))
        return PTRDIFF_MAX;
    return sizeof(block) + bytes;
}

static block *block_of(void *memory)
{
    return (block *)((char *)memory - offsetof(block, memory));
}

static void *relink(rc_arena *arena, block *moved)
{
    if (moved->older)
        moved->older->newer = moved;
    if (moved->newer)
        moved->newer->older = moved;
    else
        arena->newest = moved;
    return moved->memory;
}

void *rc_arena_alloc(rc_arena *arena, size_t count, size_t size)
{
    block *added = calloc(1, block_size(count, size));
    if (!added)
        return NULL;
    added->older = arena->newest;
    return relink(arena, added);
}

void *rc_arena_resize(rc_arena *arena, void *memory, size_t count, size_t size)
{
    if (!memory)
        return rc_arena_alloc(arena, count, size);
    block *moved = realloc(block_of(memory), block_size(count, size));
    return moved ? relink(arena, moved) : NULL;
}

rc_status rc_arena_defer(rc_arena *arena, void (*release)(void *), void *resource, rc_error *err)
{
    if (!rc_arena_alloc(arena, 0, 0)) {
        release(resource);
        return rc_out_of_memory(err);
    }
    arena->newest->release = release;
    arena->newest->resource = resource;
    return RC_OK;
}

rc_status rc_arena_printf(rc_arena *arena, const char **out, rc_error *err, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return rc_out_of_memory(err);
    *out = text;
    return rc_arena_defer(arena, free, text, err);
}

void rc_arena_free(rc_arena *arena)
{
    while (arena->newest) {
        block *last = arena->newest;
        arena->newest = last->older;
        if (last->release)
            last->release(last->resource);
        free(last);
    }
}
