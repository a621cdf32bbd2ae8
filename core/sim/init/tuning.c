#include "core/sim/init/tuning.h"

#include "core/sim/init/input_scene.h"
#include "core/sim/init/line_meter.h"
#include "core/sim/init/memory_meter.h"
#include "core/sim/init/parameters.h"
#include "core/sim/init/retry.h"
#include "core/sim/init/stream_meter.h"

#include <inttypes.h>

/* Small enough for most line buffers, and for a quick run. */
static const int DEFAULT_FED_SIZE[] = {96, 64};
/* A dry run of more would not end in its time. */
enum { MAX_MEASURED_PIXELS = 400000 };

typedef struct tuner {
    rc_draft *draft;
    const rc_init_notes *notes;
    rc_stated_size stated;
    const int *fed;         /* the size of the feeds' picture; NULL if there is no feed */
    bool fed_size_may_hold; /* the design states it, is told it, or is shown where lines end */
} tuner;

static void set_size(cJSON *object, const int size[2])
{
    rc_set_key(object, "size", cJSON_CreateIntArray(size, 2));
}

static void set_measured_size(const tuner *t, cJSON *object, const int size[2])
{
    set_size(object, size);
    rc_warn(&t->notes->facts, "A dry run gave a picture of %dx%d.", size[0], size[1]);
}

static void ask_for_size(const tuner *t, const char *evidence)
{
    rc_warn(&t->notes->questions,
            "Could not tell the picture's size: replace the \"?\" of \"size\" with "
            "[width, height].%s",
            evidence);
}

static bool take_stated_size(const tuner *t, cJSON *object)
{
    if (!t->stated.size[0])
        return false;
    set_size(object, t->stated.size);
    rc_note_risky_guess(t->notes, object, "Took the size from the parameters %s and %s.", t->stated.names[0],
                        t->stated.names[1]);
    return true;
}

/* A design may take its size at inputs, which are otherwise held at 0. */
static bool tell_size(const tuner *t)
{
    static const char *const WORDS[] = {"width cols hsize ", "height rows vsize "};
    bool told = false;
    cJSON *input;
    cJSON_ArrayForEach (input, rc_json_get(t->draft->root, "inputs"))
        for (int axis = 0; axis < 2; axis++)
            if (rc_name_has_word(input->string, WORDS[axis])) {
                cJSON_SetNumberHelper(input, t->fed[axis]);
                rc_note_risky_guess(t->notes, t->draft->root, "%s is %d after all, to match the picture fed.",
                                    input->string, t->fed[axis]);
                told = true;
            }
    return told;
}

static rc_status give_feeds_a_picture(rc_arena *arena, tuner *t, cJSON *feeds, rc_error *err)
{
    const char *scene;
    t->fed = t->stated.size[0] ? t->stated.size : DEFAULT_FED_SIZE;
    t->fed_size_may_hold = tell_size(t) || t->stated.size[0] || rc_json_get(feeds->child, "last") ||
                           rc_json_get(feeds->child, "blanking");
    RC_TRY(rc_input_scene_write(arena, t->draft->request->folder, t->fed, &scene, err));
    for (cJSON *feed = feeds->child; feed; feed = feed->next)
        rc_set_key(feed, "pictures", cJSON_CreateString(scene));
    rc_warn(&t->notes->facts,
            "Wrote %s beside the bench, to be fed. \"pictures\" may name a PNG or a folder "
            "instead.",
            scene);
    if (t->stated.size[0])
        rc_warn(&t->notes->guesses, "Feeds %dx%d pixels, going by the parameters %s and %s.", t->fed[0],
                t->fed[1], t->stated.names[0], t->stated.names[1]);
    else
        rc_note_risky_guess(
            t->notes, feeds->child,
            "Feeds %dx%d pixels, as no parameters state a size. If the design is made for another, "
            "change \"size\" in %s.",
            t->fed[0], t->fed[1], scene);
    return RC_OK;
}

static void tune_video(const tuner *t)
{
    rc_measurement seen;
    if (!rc_measure_with_retries(t->draft, rc_measure_lines, "lines", &seen) || seen.standard_clocks == 1)
        return;
    if (!seen.standard_clocks && !seen.size[0]) {
        rc_warn(&t->notes->questions,
                "The timing is no standard mode, and no whole frame came to be measured: add \"size\" to "
                "\"video\", and \"back_porch\" if it has no \"enable\".");
        return;
    }
    cJSON *video = rc_object_of_key(t->draft->root, "video");
    if (seen.standard_clocks) {
        cJSON_AddNumberToObject(video, "clocks_per_pixel", seen.standard_clocks);
    } else if (!seen.between_syncs) {
        set_measured_size(t, video, seen.size);
    } else {
        set_size(video, seen.size);
        cJSON_AddItemToObject(video, "back_porch", cJSON_CreateIntArray((const int[]){0, 1}, 2));
        rc_warn(&t->notes->guesses,
                "The timing is no standard mode, so the picture is all that lies between the syncs. To cut "
                "off its borders, raise \"back_porch\" and lower \"size\"; \"rendercli sim\" prints where "
                "the colour is.");
    }
}

/* A filter may keep its last lines until the next picture pushes them out. */
static void try_repeating(const tuner *t, rc_measurement *seen)
{
    cJSON *feeds = rc_json_get(t->draft->root, "feeds"), *feed;
    rc_measurement again;
    cJSON_ArrayForEach (feed, feeds)
        cJSON_AddTrueToObject(feed, "repeat");
    if (rc_draft_measure(t->draft, rc_measure_stream, &again, &(rc_error){""}) == RC_OK &&
        again.pixels > seen->pixels) {
        rc_warn(&t->notes->facts,
                "Only %" PRId64 " pixels come of one picture, and the rest with the next, so "
                "the feed repeats.",
                seen->pixels);
        *seen = again;
        return;
    }
    cJSON_ArrayForEach (feed, feeds)
        cJSON_DeleteItemFromObjectCaseSensitive(feed, "repeat");
}

static void tune_stream(const tuner *t, cJSON *stream)
{
    const int64_t fed_pixels = t->fed ? (int64_t)t->fed[0] * t->fed[1] : 0;
    rc_measurement seen = {0};
    if (fed_pixels <= MAX_MEASURED_PIXELS &&
        rc_measure_with_retries(t->draft, rc_measure_stream, "pixels", &seen) && seen.pixels &&
        seen.pixels < fed_pixels)
        try_repeating(t, &seen);
    if (seen.run_in) {
        cJSON_AddNumberToObject(stream, "skip", (double)seen.run_in);
        rc_note_risky_guess(t->notes, stream, "Skips the %" PRId64 " pixels that come before %s first rises.",
                            seen.run_in, rc_json_text(stream, "first"));
    }
    rc_text evidence = {""};
    if (seen.size[0]) {
        set_measured_size(t, stream, seen.size);
    } else if (t->fed_size_may_hold && (!seen.pixels || seen.pixels == fed_pixels)) {
        set_size(stream, t->fed);
        rc_note_risky_guess(t->notes, stream, "Took the size to be that of the picture fed%s.",
                            seen.pixels ? ", as it has as many pixels" : "");
    } else if (t->fed || !take_stated_size(t, stream)) {
        if (seen.pixels)
            rc_text_append(&evidence, " A dry run gave %" PRId64 " pixels.", seen.pixels);
        if (t->fed && !t->fed_size_may_hold)
            rc_text_append(&evidence,
                           " No signal marks a line, so feed the width that the design is made for.");
        ask_for_size(t, evidence.text);
    }
}

static void tune_memory(const tuner *t, cJSON *object, rc_dry_run_meter *meter, const char *awaited)
{
    rc_measurement seen;
    const bool alive = rc_measure_with_retries(t->draft, meter, awaited, &seen);
    if (alive && seen.unfinished)
        rc_warn(&t->notes->questions,
                "%s did not rise in a dry run. The picture takes long, or a register has no reset and needs "
                "an \"initial\" value.",
                rc_json_text(object, "done"));
    if (take_stated_size(t, object))
        return;
    if (alive && seen.size[0]) {
        set_size(object, seen.size);
        rc_note_risky_guess(t->notes, object,
                            "Took the %dx%d pixels that are filled first for the whole picture.",
                            seen.size[0], seen.size[1]);
        return;
    }
    rc_text evidence = {""};
    if (seen.reach[1])
        rc_text_append(&evidence, " The first writes need at least %dx%d.", seen.reach[0], seen.reach[1]);
    else if (seen.reach[0])
        rc_text_append(&evidence, " The first writes need at least %d pixels.", seen.reach[0]);
    ask_for_size(t, evidence.text);
}

rc_status rc_tune_bench(rc_arena *arena, rc_draft *draft, const rc_design *design, rc_error *err)
{
    tuner t = {draft, &draft->request->notes, .stated = rc_size_from_parameters(design)};
    cJSON *part = rc_json_get(draft->root, "feeds");
    if (part)
        RC_TRY(give_feeds_a_picture(arena, &t, part, err));
    if ((part = rc_json_get(draft->root, "stream")))
        tune_stream(&t, part);
    else if ((part = rc_json_get(draft->root, "framebuffer")))
        tune_memory(&t, part, rc_measure_framebuffer, "writes");
    else if ((part = rc_json_get(draft->root, "lcd")))
        tune_memory(&t, part, rc_measure_lcd, "bytes");
    else
        tune_video(&t);
    return rc_progress_cancelled(&draft->request->progress) ? rc_interrupted(err) : RC_OK;
}
