/* A picture's memory, which a design writes in any order and which keeps its content: a framebuffer, or the
 * one in a display's controller. This is what their decoders share: `done`, the count of writes, the
 * watchdog, and the clocks after the last frame. */
#ifndef RC_CAPTURE_FRAMEBUFFER_MEMORY_H
#define RC_CAPTURE_FRAMEBUFFER_MEMORY_H

#include "core/capture/unknown_controls.h"

/* What a bench says. */
typedef struct rc_memory_settings {
    int size[2], depth;
    rc_color background;
    const rc_signal *strobe; /* the signal that messages count writes by */
    const rc_signal *done;   /* its expression is NULL if the bench leaves it out */
} rc_memory_settings;

/* How often something has happened, and when first. Starts as {0}. */
typedef struct rc_occurrences {
    int64_t count, first_cycle;
} rc_occurrences;

static inline void rc_occurrences_add(rc_occurrences *occurrences, int64_t cycle)
{
    if (occurrences->count++ == 0)
        occurrences->first_cycle = cycle;
}

/* The first member of such a decoder's state. */
typedef struct rc_memory_decoder {
    rc_decoder base;
    rc_memory_settings settings;
    const rc_warnings *warnings;
    rc_unknown_controls unknowns;
    rc_frame_buffer frame;
    bool done_was_low;

    int64_t writes;         /* that were stored for the coming frame */
    int64_t attempts;       /* the same, with those that were not */
    int64_t all_writes;     /* that were stored for the frames so far */
    int64_t frame_start;    /* the first clock of the coming frame */
    int64_t last_active;    /* the latest clock with a sign of life */
    int64_t longest_pause;  /* between two writes */
    int64_t last_write;     /* its clock, or -1 */
    rc_occurrences dropped; /* writes outside the memory */
    int64_t first_dropped[2];
    rc_occurrences unwritten_frames;
    rc_occurrences surplus; /* writes after the last frame */
    bool frame_follows;     /* they have made a further frame */

    struct {
        int64_t last_active, frame_start; /* as the watchdog last saw them */
        double active, frame_started;     /* when it saw each change */
    } watch;
} rc_memory_decoder;

/* How long a design may give no sign of life. It is given up on after `clocks` and a few seconds, or after
 * `seconds`. */
typedef struct rc_patience {
    int64_t clocks;
    double seconds;
} rc_patience;
extern const rc_patience rc_usual_patience;

/* Reads `size`. */
rc_status rc_memory_read_settings(const rc_json *bench, const cJSON *object, rc_memory_settings *out,
                                  rc_error *err);
rc_status rc_memory_init(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                         const rc_memory_settings *settings, rc_memory_decoder *out, rc_error *err);

/* A write inside the picture, at the decoder's clock. */
void rc_memory_write(rc_memory_decoder *memory, int x, int y, rc_pixel pixel);
/* One outside it, which is still a sign of life. */
void rc_memory_pass_over(rc_memory_decoder *memory);
/* Counts such a write for a warning. */
void rc_memory_note_dropped(rc_memory_decoder *memory, int64_t x, int64_t y);
void rc_memory_end_frame(rc_memory_decoder *memory);
bool rc_memory_is_drained(const rc_memory_decoder *memory);

static inline bool rc_memory_holds(const rc_memory_decoder *memory, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < memory->settings.size[0] && y < memory->settings.size[1];
}

static inline bool rc_memory_has_done(const rc_memory_decoder *memory)
{
    return memory->settings.done->expression != NULL;
}

static inline int64_t rc_memory_pixels(const rc_memory_decoder *memory)
{
    return (int64_t)memory->settings.size[0] * memory->settings.size[1];
}

/* Call it at each clock, after that clock's write. */
static inline void rc_memory_take_done(rc_memory_decoder *memory, rc_logic done)
{
    if (done.value && memory->done_was_low)
        rc_memory_end_frame(memory);
    if (!done.unknown)
        memory->done_was_low = !done.value;
}

/* For `safe_clocks`, where a frame without `done` takes at least `least` more clocks. */
int64_t rc_memory_safe_clocks(const rc_memory_decoder *memory, int64_t least);
/* The `frame` of rc_decoder_kind. */
rc_captured rc_memory_frame(const rc_decoder *decoder);

/* For `check_alive`, which calls this first. Whether the design has been still for too long. */
bool rc_memory_is_still(rc_memory_decoder *memory, rc_patience patience, double seconds);
/* Whether the coming frame has taken long enough to be given up on, if there is a reason to. */
bool rc_memory_is_overdue(const rc_memory_decoder *memory, double seconds);
/* Fails if the design writes on and on, and no frame ends. */
rc_status rc_memory_check_frame_ends(const rc_memory_decoder *memory, double seconds, rc_error *err);
/* Ends a watchdog's message with the dropped writes and advice. */
rc_status rc_memory_give_up(const rc_memory_decoder *memory, rc_error *err);

/* Warns, and starts the summary and the object `key` of the details, which it returns. */
cJSON *rc_memory_conclude(const rc_memory_decoder *memory, const char *key, rc_decoder_report *out);

#endif
