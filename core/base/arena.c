#include "core/base/arena.h"

#include "core/base/numbers.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* A page fault for every 4 kB costs more than most of the work that is done on it. So once an arena's large
 * blocks add up to CHUNK_THRESHOLD, they are bump-allocated from chunks of transparent huge pages. */
enum {
    HUGE_PAGE = 2 << 20,
    CHUNK_THRESHOLD = HUGE_PAGE / 4,
    LARGE_BLOCK = 32 << 10,
    CHUNK_SPARE = 4 * HUGE_PAGE
};
enum { CACHE_LINE = 64 };

/* AddressSanitizer checks the bounds only of memory from malloc. */
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(MADV_HUGEPAGE) && !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
#define USES_HUGE_PAGES 1
#else
#define USES_HUGE_PAGES 0
#endif

typedef struct rc_arena_block {
    struct rc_arena_block *older, *newer;
    void (*release)(void *);
    void *resource;
    size_t size_in_chunk; /* 0 if it is from malloc */
    size_t mapped;        /* if `resource` is a chunk, its size */
    max_align_t memory[];
} block;

static size_t block_size(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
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

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static void map_chunk(rc_arena *arena, size_t least)
{
#if USES_HUGE_PAGES
    const size_t size = round_up(least, HUGE_PAGE) + CHUNK_SPARE, mapped = size + HUGE_PAGE;
    if (!rc_arena_alloc(arena, 0, 0))
        return;
    char *chunk = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED)
        return;
    madvise(chunk, mapped, MADV_HUGEPAGE);
    arena->newest->resource = chunk;
    arena->newest->mapped = mapped;
    arena->spare = chunk + -(uintptr_t)chunk % HUGE_PAGE;
    arena->spare_size = size;
#else
    (void)arena, (void)least;
#endif
}

static block *new_block(rc_arena *arena, size_t size)
{
    const size_t taken = round_up(size, CACHE_LINE) + CACHE_LINE;
    arena->large_bytes += size >= LARGE_BLOCK ? size : 0;
    if (size >= LARGE_BLOCK && arena->large_bytes >= CHUNK_THRESHOLD && taken > arena->spare_size)
        map_chunk(arena, taken);
    if (size < LARGE_BLOCK || taken > arena->spare_size)
        return calloc(1, size);
    block *in_chunk = block_of(arena->spare + CACHE_LINE);
    in_chunk->size_in_chunk = size;
    arena->spare += taken;
    arena->spare_size -= taken;
    return in_chunk;
}

void *rc_arena_alloc(rc_arena *arena, size_t count, size_t size)
{
    block *added = new_block(arena, block_size(count, size));
    if (!added)
        return NULL;
    added->older = arena->newest;
    return relink(arena, added);
}

/* A block that grows once may grow again, and on the heap realloc can do that with no copy. */
static block *move_to_heap(block *in_chunk, size_t size)
{
    block *moved = malloc(size);
    if (!moved)
        return NULL;
    const size_t old_size = in_chunk->size_in_chunk, before = -(uintptr_t)in_chunk % HUGE_PAGE;
    memcpy(moved, in_chunk, RC_MIN(size, old_size));
    moved->size_in_chunk = 0;
    if (old_size >= before + HUGE_PAGE)
        madvise((char *)in_chunk + before, (old_size - before) / HUGE_PAGE * HUGE_PAGE, MADV_DONTNEED);
    return moved;
}

void *rc_arena_resize(rc_arena *arena, void *memory, size_t count, size_t size)
{
    if (!memory)
        return rc_arena_alloc(arena, count, size);
    block *old = block_of(memory);
    const size_t bytes = block_size(count, size);
    block *moved = old->size_in_chunk ? move_to_heap(old, bytes) : realloc(old, bytes);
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
        if (last->mapped)
            munmap(last->resource, last->mapped);
        if (!last->size_in_chunk)
            free(last);
    }
    *arena = (rc_arena){0};
}
