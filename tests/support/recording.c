#include "tests/support/recording.h"

rc_status read_bench_keys(const char *keys, rc_bench *out)
{
    char *text = (char *)text_of("{'top': 'd', 'sources': ['/dev/null'], %s}", keys);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    rc_json file;
    MUST(rc_json_parse(&arena, "bench.json", text, &file, &err));
    return rc_bench_from_json(&arena, &file, NULL, out, &err);
}

static rc_status read_samples(rc_source *source, int frame, int64_t clocks, rc_samples *out, rc_error *error)
{
    recording *r = (recording *)source;
    const int per_clock = r->bench.decoder.both_edges ? 2 : 1, signals = r->bench.decoder.signals.count;
    assert_true(clocks > 0);
    clocks = RC_MIN(clocks, RECORDED_BATCH);
    *out = (rc_samples){(size_t)(clocks * per_clock), r->columns};
    for (size_t i = 0; i < out->count; i++) {
        rc_logic values[MAX_RECORDED_SIGNALS] = {0};
        r->record(r->design, r->cycle * per_clock + (int64_t)i, values);
        for (int signal = 0; signal < signals; signal++) {
            const uint32_t mask = (uint32_t)((UINT64_C(1) << r->widths[signal]) - 1);
            const uint32_t unknown = values[signal].unknown & mask;
            r->values[signal][i] = (rc_logic){values[signal].value & mask & ~unknown, unknown};
        }
    }
    r->cycle += clocks;
    return RC_OK;
}

static rc_status finish(rc_source *source, int64_t end, bool wait, rc_error *error)
{
    return RC_OK;
}

static void warn_of_nothing(rc_source *source, int64_t end, const rc_warnings *warnings)
{
}

static void keep_warning(void *text, const char *message)
{
    rc_text_append(text, "%s\n", message);
}

recording *play_recording(const char *keys, const int widths[MAX_RECORDED_SIGNALS], recorder *record,
                          void *design)
{
    static const rc_progress QUIET = {0};
    recording *r = rc_arena_alloc(&arena, 1, sizeof *r);
    r->source = (rc_source){"recording",          r->widths,        .failed_at = -1,
                            .read = read_samples, .finish = finish, .warn = warn_of_nothing};
    r->record = record;
    r->design = design;
    r->warnings = (rc_warnings){keep_warning, &r->warned};
    MUST(read_bench_keys(keys, &r->bench));
    for (int i = 0; i < r->bench.decoder.signals.count; i++) {
        r->widths[i] = r->bench.decoder.signals.items[i].expression ? RC_MAX(widths[i], 1) : 0;
        r->columns[i] = r->values[i];
    }
    MUST(rc_json_create(&arena, &r->report.details, &err));
    MUST(rc_capture_start(&arena, &r->bench, &r->source, &(rc_capture_options){0, &QUIET, &r->warnings},
                          &r->capture, &err));
    return r;
}

rc_captured next_frame(recording *r)
{
    rc_captured frame;
    MUST(rc_capture_next(r->capture, &frame, &err));
    return frame;
}

const cJSON *finish_recording(recording *r)
{
    MUST(rc_capture_finish(r->capture, &r->report, &err));
    return r->report.details;
}

bool recording_passes(recording *r, int frames)
{
    rc_captured frame;
    rc_status status = RC_OK;
    for (int i = 0; i < frames && status == RC_OK; i++)
        status = rc_capture_next(r->capture, &frame, &err);
    if (status == RC_OK)
        status = rc_capture_finish(r->capture, &r->report, &err);
    if (status == RC_MISMATCH)
        rc_error_set(&err, "%s", rc_capture_decoder(r->capture)->violation.text);
    else if (r->report.mismatches.count)
        rc_error_set(&err, "%s", r->report.mismatches.items[0]);
    return status == RC_OK && r->report.mismatches.count == 0;
}

rc_status watch_recording(recording *r, int clocks, double seconds)
{
    const rc_decoder_kind *kind = r->bench.decoder.kind;
    rc_decoder *decoder;
    MUST(kind->create(&arena, &r->bench.decoder, &(rc_decoder_setup){r->widths}, &decoder, &err));
    for (int cycle = 0; cycle < clocks; cycle++) {
        rc_samples samples;
        MUST(read_samples(&r->source, 0, 1, &samples, &err));
        MUST(kind->feed(decoder, &samples, &(size_t){0}, &err));
        RC_TRY(kind->check_alive(decoder, seconds * cycle / clocks, &err));
    }
    return RC_OK;
}

int64_t cycle_of_pixel(const rc_captured *frame, int x, int y)
{
    return rc_capture_facts_cycle(&frame->facts, frame->image->width, x, y);
}
