/* Errors and warnings are passed as values, so that only the command line prints or exits. A function that
 * can fail returns an rc_status and writes its message to an rc_error, to which callers prepend the place.
 *
 * The rest of core/base is what every other folder needs: an arena allocator (arena.h), text (text.h,
 * utf8.h), files and processes, a parallel for loop (parallel.h), XXH3 (checksum.h) and SIMD types. */
#ifndef RC_BASE_ERROR_H
#define RC_BASE_ERROR_H

/* The values are the program's exit statuses. */
typedef enum rc_status { RC_OK = 0, RC_MISMATCH = 1, RC_BAD_INPUT = 2, RC_ENVIRONMENT_ERROR = 3 } rc_status;

typedef struct rc_error {
    char message[4096];
} rc_error;

typedef struct rc_warnings {
    void (*emit)(void *context, const char *message);
    void *context;
} rc_warnings;

#define RC_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

void rc_error_set(rc_error *err, const char *format, ...) RC_PRINTF(2);
void rc_error_prepend(rc_error *err, const char *format, ...) RC_PRINTF(2);
void rc_error_append(rc_error *err, const char *format, ...) RC_PRINTF(2);
/* `warnings` may be NULL. */
void rc_warn(const rc_warnings *warnings, const char *format, ...) RC_PRINTF(2);

/* Macros, so that static analysis sees which status comes back. */
#define rc_bad_input(err, ...) (rc_error_set(err, __VA_ARGS__), RC_BAD_INPUT)
#define rc_environment_error(err, ...) (rc_error_set(err, __VA_ARGS__), RC_ENVIRONMENT_ERROR)

/* Returns from the calling function unless `call` gives RC_OK. */
#define RC_TRY(call)                    \
    do {                                \
        const rc_status tried = (call); \
        if (tried != RC_OK)             \
            return tried;               \
    } while (0)

#endif
