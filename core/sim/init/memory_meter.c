#include "core/sim/init/memory_meter.h"

#include "core/base/numbers.h"

enum { QUIET_CLOCKS = 100000, MAX_SECONDS = 10, UNSELECTED_BITS = 8 };
enum { CASET = 0x2a, RASET = 0x2b, RAMWR = 0x2c, MADCTL = 0x36, MADCTL_MV = 0x20 };

typedef struct write_meter {
    int64_t quiet, writes;
    bool at_corner, was_busy;
} write_meter;

static void note_write(write_meter *w, uint32_t x, uint32_t y, bool has_rows, rc_measurement *out)
{
    /* A larger one is negative, and off the picture. */
    if (x >= (has_rows ? RC_MAX_IMAGE_SIDE : INT32_MAX) || y >= RC_MAX_IMAGE_SIDE)
        return;
    w->writes++;
    w->at_corner |= x == 0 && y == 0;
    out->reach[0] = RC_MAX(out->reach[0], (int)x + 1);
    out->reach[1] = RC_MAX(out->reach[1], (int)y + has_rows);
}

/* True once a picture is done. */
static bool observe_writes(write_meter *w, const rc_dry_run *run, rc_measurement *out)
{
    const rc_logic *write = rc_dry_run_values(run, "write"), *done = rc_dry_run_values(run, "done");
    const rc_logic *y = rc_dry_run_values(run, "y"), *x = rc_dry_run_values(run, y ? "x" : "address");
    for (size_t i = 0; i < run->samples.count; i++) {
        const bool writes = write[i].value && !x[i].unknown && !(y && y[i].unknown);
        w->quiet = writes ? 0 : w->quiet + 1;
        out->alive |= writes;
        out->unknown = write[i].unknown || (write[i].value && !writes);
        if (writes)
            note_write(w, x[i].value, y ? y[i].value : 0, y != NULL, out);
        if (done && done[i].value && w->was_busy && out->alive) {
            out->unfinished = false;
            return true;
        }
        w->was_busy = done && !done[i].value;
        /* With no `done`, a design that starts again has written one picture twice. */
        if (!done && w->writes > QUIET_CLOCKS &&
            w->writes > 2 * (int64_t)out->reach[0] * RC_MAX(out->reach[1], 1))
            return true;
    }
    return false;
}

rc_status rc_measure_framebuffer(rc_dry_run *run, rc_measurement *out, rc_error *err)
{
    write_meter w = {0};
    bool over = false;
    out->unfinished = rc_json_get(rc_json_get(run->bench.file.root, "framebuffer"), "done") != NULL;
    while (!over && rc_dry_run_seconds(run) < MAX_SECONDS) {
        RC_TRY(rc_dry_run_advance(run, err));
        over = observe_writes(&w, run, out) || w.quiet >= QUIET_CLOCKS;
    }
    if (over && w.at_corner && out->reach[1] && w.writes >= (int64_t)out->reach[0] * out->reach[1])
        for (int axis = 0; axis < 2; axis++)
            out->size[axis] = out->reach[axis];
    return RC_OK;
}

typedef struct spi_meter {
    bool sck, data, dc, selected; /* at the sample before */
    uint32_t bits;                /* the latest, the last lowest */
    int64_t bit_count, unselected_bits, clocks;
    int command, parameters;
    int start[2], end[2]; /* of the window; `end` is one past it */
    bool turned;
} spi_meter;

static void take_byte(spi_meter *w)
{
    w->command = w->dc ? w->command : (int)(w->bits & 0xff);
    w->parameters = w->dc ? RC_MIN(w->parameters + 1, 5) : 0;
    if (w->command == MADCTL && w->parameters == 1)
        w->turned = w->bits & MADCTL_MV;
    if ((w->command == CASET || w->command == RASET) && w->parameters == 4) {
        w->start[w->command - CASET] = (int)(w->bits >> 16);
        w->end[w->command - CASET] = (int)(w->bits & 0xffff) + 1;
    }
}

static void observe_wires(spi_meter *w, const rc_dry_run *run, rc_measurement *out)
{
    const rc_logic *sck = rc_dry_run_values(run, "sck"), *data = rc_dry_run_values(run, "data");
    const rc_logic *dc = rc_dry_run_values(run, "dc"), *select = rc_dry_run_values(run, "select");
    for (size_t i = 0; i < run->samples.count && w->command != RAMWR; i++) {
        const bool rises = sck[i].value && !w->sck;
        w->unselected_bits += rises && !w->selected;
        if (rises && w->selected) {
            w->bits = w->bits << 1 | w->data;
            if (++w->bit_count % 8 == 0)
                take_byte(w);
        }
        out->alive |= w->bit_count >= 8;
        out->unknown = sck[i].unknown;
        w->sck = sck[i].value || sck[i].unknown;
        w->data = data[i].value;
        w->dc = dc[i].value;
        w->selected = !select || select[i].value;
        w->bit_count *= w->selected;
    }
    w->clocks += (int64_t)run->samples.count / 2;
    out->unselected = !out->alive && w->unselected_bits >= UNSELECTED_BITS && w->clocks > QUIET_CLOCKS;
}

rc_status rc_measure_lcd(rc_dry_run *run, rc_measurement *out, rc_error *err)
{
    spi_meter w = {.sck = true};
    while (w.command != RAMWR && !out->unselected && !(out->unknown && w.clocks > QUIET_CLOCKS) &&
           rc_dry_run_seconds(run) < MAX_SECONDS) {
        RC_TRY(rc_dry_run_advance(run, err));
        observe_wires(&w, run, out);
    }
    /* A driver may wait for longer than this, so silence shows no fault. */
    out->alive |= !out->unknown;
    if (!w.end[0] || !w.end[1] || RC_MAX(w.end[0], w.end[1]) > RC_MAX_IMAGE_SIDE)
        return RC_OK;
    for (int axis = 0; axis < 2; axis++) {
        out->reach[axis] = w.end[axis ^ w.turned];
        out->size[axis] = w.start[0] || w.start[1] ? 0 : out->reach[axis];
    }
    return RC_OK;
}
