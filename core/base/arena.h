/* An arena (region) allocator: memory and other resources that are released together, so that a function
 * which fails can just return. One thread uses an arena at a time. */
#ifndef RC_BASE_ARENA_H
#define RC_BASE_ARENA_H

#include "core/base/error.h"

#include <stddef.h>

/* Starts as {0}. */
typedef struct rc_arena {
    struct rc_arena_block *newest;
    char *spare; /* what is left of the latest chunk of huge pages */
    size_t spare_size;
    size_t large_bytes; /* the bytes of all blocks so far that are large enough for a chunk */
} rc_arena;

/* Zeroed memory, or NULL. */
void *rc_arena_alloc(rc_arena *arena, size_t count, size_t size);
/* Resizes memory of this arena, or allocates if `memory` is NULL. What is added is not zeroed. NULL on
 * failure. */
void *rc_arena_resize(rc_arena *arena, void *memory, size_t count, size_t size);
/* Has rc_arena_free() call release(resource), newest first. On failure it is called at once. */
rc_status rc_arena_defer(rc_arena *arena, void (*release)(void *), void *resource, rc_error *err);
rc_status rc_arena_printf(rc_arena *arena, const char **out, rc_error *err, const char *format, ...)
    RC_PRINTF(4);
/* Leaves the arena empty and usable. */
void rc_arena_free(rc_arena *arena);

#define rc_out_of_memory(err) rc_environment_error(err, "out of memory")

/* Points `pointer` at `count` zeroed items, or returns from the calling function. */
#define RC_NEW(arena, pointer, count, err)                                                  \
    do {                                                                                    \
        (pointer) = rc_arena_alloc(arena, (size_t)(count), sizeof(__typeof__(*(pointer)))); \
        if (!(pointer))                                                                     \
            return rc_out_of_memory(err);                                                   \
    } while (0)

/* A growing array. Starts as {0}. */
#define RC_LIST(type)                                         \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                               \
    }

/* Gives an empty RC_LIST room for `room` items, or returns from the calling function. */
#define RC_RESERVE(arena, list, room, err)                 \
    do {                                                   \
        (list).capacity = (room);                          \
        RC_NEW(arena, (list).items, (list).capacity, err); \
    } while (0)

/* Appends to an RC_LIST, or returns from the calling function. */
#define RC_PUSH(arena, list, item, err)                                                                     \
    do {                                                                                                    \
        if ((list).count == (list).capacity) {                                                              \
            const size_t doubled = (list).capacity * 2 + 16;                                                \
            void *grown = rc_arena_resize(arena, (list).items, doubled, sizeof(__typeof__(*(list).items))); \
            if (!grown)                                                                                     \
                return rc_out_of_memory(err);                                                               \
            (list).items = grown;                                                                           \
            (list).capacity = doubled;                                                                      \
        }                                                                                                   \
        (list).items[(list).count++] = (item);                                                              \
    } while (0)

#endif
