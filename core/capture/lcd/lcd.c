#include "core/capture/lcd/lcd.h"

#include "core/base/numbers.h"
#include "core/capture/lcd/controller.h"

#include <inttypes.h>

/* In the order of FIELDS. */
enum { DATA, SCK, DC, SELECT, DONE, SIGNAL_COUNT };

#define PAIR(low) RC_LIST_OF(RC_INTEGER(low, RC_MAX_IMAGE_SIDE), 2, 2)

static const rc_field FIELDS[] = {
    {"data", RC_SIGNAL_TYPE, RC_REQUIRED, "MOSI: bytes, each with its top bit first."},
    {"sck", RC_SIGNAL_TYPE, RC_REQUIRED,
     "Bits are read as this rises: SPI mode 0 or 3. It may be as fast as `clock`."},
    {"dc", RC_SIGNAL_TYPE, RC_REQUIRED, "Low for a command and high for data, at a byte's last bit."},
    {"select", RC_SIGNAL_TYPE, NULL, "Bits count while this is high, so it is usually inverted: `~cs_n`."},
    {"done", RC_SIGNAL_TYPE, NULL,
     "A frame is the memory each time this rises. Without it, each time a write has filled its window."},
    {"size", PAIR(1), RC_REQUIRED, "Width and height of the panel, before MADCTL turns or mirrors it."},
    {"offset", PAIR(0), "[0, 0]", "The column and row of the controller's memory at which the panel starts."},
    {"memory_size", PAIR(1), NULL,
     "Of the controller's memory, which MADCTL mirrors: `[240, 320]` for an ST7789. The default is `offset` "
     "plus `size`."},
    {"bgr", RC_FLAG, "false",
     "The panel swaps red and blue, as most with an ILI9341 do, and MADCTL's BGR bit swaps them back."},
    {0},
};

const rc_type rc_lcd_type = {RC_KIND_RECORD, .name = "lcd", .fields = FIELDS};

enum { PATIENCE_MHZ = 25 };
/* Drivers wait up to half a second after some commands, which this is at PATIENCE_MHZ. */
static const rc_patience SETUP_PATIENCE = {13000000, 60};
/* Before the first command, they wait for the 120 ms of the controller's reset and a little more. */
static const rc_patience RESET_PATIENCE = {5000000, 30};

typedef struct settings {
    rc_signal signals[SIGNAL_COUNT];
    rc_memory_settings memory;
    rc_lcd_panel panel;
    double speed; /* of the clock, in units of PATIENCE_MHZ; at least 1 */
} settings;

typedef struct lcd {
    rc_memory_decoder memory;
    rc_lcd_controller controller;
    const rc_signal *signals;
    double speed;
    rc_logic wires; /* at the latest half clock, a bit for each */
    rc_logic byte;
    int bit_count;
    int64_t bytes, unselected_bits;
    rc_occurrences cut_bytes, races;
} lcd;

/* The design may make `clock` from any of `clocks`, so the fastest counts. */
static double speed_of_clock(const rc_json *bench)
{
    const cJSON *item;
    double mhz = PATIENCE_MHZ;
    cJSON_ArrayForEach (item, rc_json_get(bench->root, "clocks"))
        mhz = RC_MAX(mhz, item->valuedouble);
    return mhz / PATIENCE_MHZ;
}

static rc_status configure(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                           rc_decoder_config *out, rc_error *err)
{
    (void)files;
    settings *s;
    RC_NEW(arena, s, 1, err);
    /* `sck` may be the clock itself, which looks still to one edge. */
    *out = (rc_decoder_config){&rc_lcd_decoder_kind, {s->signals, SIGNAL_COUNT}, s, .both_edges = true};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        RC_TRY(rc_signal_read(bench, object, FIELDS[i].key, 1, &s->signals[i], err));
    s->signals[DATA].is_color = true;
    s->memory = (rc_memory_settings){.depth = 8, .strobe = &s->signals[DATA], .done = &s->signals[DONE]};
    RC_TRY(rc_memory_read_settings(bench, object, &s->memory, err));
    s->speed = speed_of_clock(bench);
    rc_lcd_panel *panel = &s->panel;
    panel->bgr = rc_json_flag(object, "bgr");
    rc_json_ints(rc_json_get(object, "offset"), 2, panel->offset);
    const int least[2] = {panel->offset[0] + s->memory.size[0], panel->offset[1] + s->memory.size[1]};
    panel->memory_size[0] = least[0];
    panel->memory_size[1] = least[1];
    rc_json_ints(rc_json_get(object, "memory_size"), 2, panel->memory_size);
    if (panel->memory_size[0] < least[0] || panel->memory_size[1] < least[1])
        return rc_bad_json(err, bench, rc_json_get(object, "memory_size"),
                           "must hold \"offset\" plus \"size\", which is [%d, %d]", least[0], least[1]);
    return RC_OK;
}

static rc_status create(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                        rc_decoder **out, rc_error *err)
{
    const settings *s = config->settings;
    lcd *d;
    RC_NEW(arena, d, 1, err);
    *out = &d->memory.base;
    RC_TRY(rc_memory_init(arena, config, setup, &s->memory, &d->memory, err));
    d->controller = rc_lcd_controller_start(&d->memory, &s->panel);
    d->signals = s->signals;
    d->speed = s->speed;
    d->wires.unknown = (1u << DONE) - 1;
    d->memory.unknowns.settled = 1u << DATA | 1u << DC;
    for (int channel = 0; channel < 3; channel++)
        d->memory.base.channel_bits[channel] = 6;
    return RC_OK;
}

/* A frame ends with a byte, and any command may open a window of one pixel. */
static int64_t safe_clocks(const rc_decoder *decoder)
{
    const lcd *d = (const lcd *)decoder;
    const rc_lcd_controller *c = &d->controller;
    const int64_t bytes = rc_lcd_window_pixels(&c->writing) - c->written > 4 ? 3 : 1;
    return rc_memory_safe_clocks(&d->memory, 8 * bytes - d->bit_count);
}

static bool is_high(rc_logic wires, int wire)
{
    return wires.value >> wire & 1;
}

/* `wires` are those at the byte's last bit. */
static rc_status take_byte(lcd *d, rc_logic wires, rc_error *err)
{
    const rc_logic byte = {d->byte.value & 0xff, d->byte.unknown & 0xff};
    const bool is_data = is_high(wires, DC);
    const bool must_be_known = !is_data || rc_lcd_controller_needs_known_data(&d->controller);
    const unsigned unknown = (wires.unknown & 1u << DC) | (unsigned)(must_be_known && byte.unknown) << DATA;
    if (unknown)
        rc_unknown_controls_note(&d->memory.unknowns, &d->memory.base, unknown);
    d->bytes++;
    d->bit_count = 0;
    if (is_data)
        return rc_lcd_controller_take_data(&d->controller, byte, err);
    rc_lcd_controller_take_command(&d->controller, (uint8_t)byte.value);
    return RC_OK;
}

/* Data that changes just as `sck` rises is read after the change. That is what a design means when one clock
 * edge moves both, and what `always @(posedge sck)` then sees. */
static rc_status take_wires(lcd *d, rc_logic wires, rc_error *err)
{
    const rc_logic before = d->wires;
    d->wires = wires;
    const bool rises = is_high(wires, SCK) && !((before.value | before.unknown) & 1u << SCK);
    if (!is_high(wires, SELECT)) {
        d->unselected_bits += rises;
        if (d->bit_count > 0)
            rc_occurrences_add(&d->cut_bytes, d->memory.base.cycle);
        d->bit_count = 0;
        return RC_OK;
    }
    if (!rises)
        return RC_OK;
    if (is_high(wires, DATA) != is_high(before, DATA))
        rc_occurrences_add(&d->races, d->memory.base.cycle);
    d->byte = (rc_logic){d->byte.value << 1 | is_high(wires, DATA),
                         d->byte.unknown << 1 | (wires.unknown >> DATA & 1)};
    return ++d->bit_count == 8 ? take_byte(d, wires, err) : RC_OK;
}

static rc_logic wires_at(const lcd *d, const rc_samples *samples, size_t i)
{
    rc_logic wires = {(uint32_t)!d->signals[SELECT].expression << SELECT, 0};
    for (int wire = 0; wire < SIGNAL_COUNT; wire++) {
        wires.value |= samples->values[wire][i].value << wire;
        wires.unknown |= samples->values[wire][i].unknown << wire;
    }
    return wires;
}

static rc_status feed(rc_decoder *decoder, const rc_samples *samples, size_t *next, rc_error *err)
{
    lcd *d = (lcd *)decoder;
    rc_memory_decoder *memory = &d->memory;
    for (; *next < samples->count && !decoder->has_frame && !rc_memory_is_drained(memory);
         *next += 2, decoder->cycle++) {
        const rc_logic early = wires_at(d, samples, *next), late = wires_at(d, samples, *next + 1);
        /* A display that is not selected takes no notice of `sck`. */
        const unsigned read = (unsigned)is_high(late, SELECT) << SCK | 1u << SELECT | 1u << DONE;
        rc_unknown_controls_check(&memory->unknowns, decoder, read,
                                  (late.unknown | (early.unknown & memory->unknowns.settled)) & read);
        if (decoder->cycle > 0) /* No falling edge comes before the first rising one. */
            RC_TRY(take_wires(d, early, err));
        RC_TRY(take_wires(d, late, err));
        rc_memory_take_done(memory, samples->values[DONE][*next + 1]);
    }
    decoder->progress =
        (double)d->controller.written / (double)RC_MAX(rc_lcd_window_pixels(&d->controller.writing), 1);
    return RC_OK;
}

static const char *source_of(const lcd *d, int signal)
{
    return d->signals[signal].expression->valuestring;
}

static const char *level_of(const lcd *d, int wire)
{
    return d->wires.unknown >> wire & 1 ? "unknown" : is_high(d->wires, wire) ? "high" : "low";
}

static rc_status refuse_silence(const lcd *d, rc_error *err)
{
    const rc_lcd_controller *c = &d->controller;
    rc_error_set(err, "no picture: sck (%s) has brought no pixel since clock %" PRId64 ", and is %s",
                 source_of(d, SCK), RC_MAX(d->memory.last_write, d->memory.frame_start), level_of(d, SCK));
    if (d->bytes == 0 && d->signals[SELECT].expression &&
        (d->unselected_bits || d->wires.unknown >> SELECT & 1))
        rc_error_append(err, "; it rose %" PRId64 " times while select (%s) was not high, and that is %s",
                        d->unselected_bits, source_of(d, SELECT), level_of(d, SELECT));
    else if (c->written > 0)
        rc_error_append(err, "; the write has had %" PRId64 " of its window's %" PRId64 " pixels", c->written,
                        rc_lcd_window_pixels(&c->writing));
    else if (c->bytes_since_pixel > 0)
        rc_error_append(err, "; %" PRId64 " other bytes came, the last command was 0x%02x, and dc (%s) is %s",
                        c->bytes_since_pixel, c->command, source_of(d, DC), level_of(d, DC));
    if (rc_memory_has_done(&d->memory))
        rc_error_append(err, "; done (%s) has not risen", source_of(d, DONE));
    return rc_memory_give_up(&d->memory, err);
}

static void describe_unfinished(const rc_lcd_controller *c, rc_text *text)
{
    rc_text_append(text,
                   "%" PRId64 " of the writes did not fill their window, and so made no frame: the first had "
                   "%" PRId64 " of %" PRId64 " pixels when the next began, at clock %" PRId64,
                   c->first_unfinished.count, c->first_unfinished.written, c->first_unfinished.pixels,
                   c->first_unfinished.cycle);
}

static rc_patience patience_of(const lcd *d)
{
    if (!d->controller.may_pause || d->memory.base.unknown_control ||
        (d->bytes == 0 && d->unselected_bits > 8))
        return rc_usual_patience;
    const rc_patience patience = d->bytes ? SETUP_PATIENCE : RESET_PATIENCE;
    return (rc_patience){(int64_t)((double)patience.clocks * d->speed), patience.seconds};
}

static rc_status check_alive(rc_decoder *decoder, double seconds, rc_error *err)
{
    lcd *d = (lcd *)decoder;
    if (rc_memory_is_still(&d->memory, patience_of(d), seconds))
        return refuse_silence(d, err);
    if (d->controller.unfinished < 2 || !rc_memory_is_overdue(&d->memory, seconds))
        return rc_memory_check_frame_ends(&d->memory, seconds, err);
    rc_text text = {""};
    describe_unfinished(&d->controller, &text);
    rc_error_set(err, "no picture on data (%s): %s; \"done\" can say where frames end", source_of(d, DATA),
                 text.text);
    return rc_memory_give_up(&d->memory, err);
}

static void warn(const lcd *d)
{
    const rc_warnings *warnings = d->memory.warnings;
    rc_text unfinished = {""};
    describe_unfinished(&d->controller, &unfinished);
    if (d->controller.first_unfinished.count)
        rc_warn(warnings, "%s", unfinished.text);
    if (d->cut_bytes.count)
        rc_warn(warnings, "select (%s) falls within a byte, first at clock %" PRId64 "; bytes lost: %" PRId64,
                source_of(d, SELECT), d->cut_bytes.first_cycle, d->cut_bytes.count);
    if (d->races.count)
        rc_warn(warnings,
                "data (%s) changes just as sck (%s) rises, first at clock %" PRId64
                "; the new value was read, but a display may read either",
                source_of(d, DATA), source_of(d, SCK), d->races.first_cycle);
    const int *size = d->memory.settings.size, *memory_size = d->controller.panel.memory_size;
    if (d->memory.dropped.count && size[0] == memory_size[0] && size[1] == memory_size[1])
        rc_warn(warnings,
                "if the controller's memory is larger than the panel, give \"memory_size\" and \"offset\"%s",
                rc_lcd_controller_exchanges_axes(&d->controller)
                    ? "; \"size\" is the panel's before MADCTL's MV turns it"
                    : "");
}

static rc_status conclude(rc_arena *arena, rc_decoder *decoder, rc_decoder_report *out, rc_error *err)
{
    (void)arena;
    const lcd *d = (const lcd *)decoder;
    const rc_lcd_controller *c = &d->controller;
    cJSON *details = rc_memory_conclude(&d->memory, "lcd", out);
    warn(d);
    rc_text_append(&out->summary, "; %d bits a pixel; MADCTL 0x%02x", c->color_bits, c->access_order);
    cJSON_AddNumberToObject(details, "color_bits", c->color_bits);
    cJSON_AddNumberToObject(details, "madctl", c->access_order);
    cJSON *skipped = cJSON_AddArrayToObject(details, "skipped_commands");
    for (int command = 0; skipped && command < (int)RC_COUNT(c->skipped); command++)
        if (c->skipped[command]) {
            rc_text_append(&out->summary, "%s 0x%02x", skipped->child ? "," : "; skipped commands:", command);
            cJSON_AddItemToArray(skipped, cJSON_CreateNumber(command));
        }
    return skipped ? RC_OK : rc_out_of_memory(err);
}

const rc_decoder_kind rc_lcd_decoder_kind = {
    .configure = configure,
    .create = create,
    .safe_clocks = safe_clocks,
    .feed = feed,
    .frame = rc_memory_frame,
    .check_alive = check_alive,
    .conclude = conclude,
};
