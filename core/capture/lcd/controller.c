#include "core/capture/lcd/controller.h"

#include "core/base/numbers.h"

/* The names are those of the data sheets. */
enum {
    NOP = 0x00,
    SWRESET = 0x01,
    SLPOUT = 0x11,
    DISPON = 0x29,
    CASET = 0x2a,
    RASET = 0x2b,
    RAMWR = 0x2c,
    MADCTL = 0x36,
    COLMOD = 0x3a,
    RAMWRC = 0x3c
};
enum { MADCTL_MY = 0x80, MADCTL_MX = 0x40, MADCTL_MV = 0x20, MADCTL_BGR = 0x08 };

/* More bytes than this with no pixel among them are no set-up, and so no sign of life. */
enum { LONGEST_SETUP = 4096 };

/* Where a pixel's bits on the wire have its channels. */
typedef struct pixel_format {
    int wire_bits, bits[3], shifts[3];
} pixel_format;

static const pixel_format *format_of(const rc_lcd_controller *c)
{
    static const pixel_format FORMATS[] = {
        {12, {4, 4, 4}, {8, 4, 0}}, {16, {5, 6, 5}, {11, 5, 0}}, {24, {6, 6, 6}, {18, 10, 2}}};
    return &FORMATS[(c->color_bits >= 16) + (c->color_bits >= 18)];
}

bool rc_lcd_controller_exchanges_axes(const rc_lcd_controller *c)
{
    return c->access_order & MADCTL_MV;
}

int64_t rc_lcd_window_pixels(const rc_lcd_window *window)
{
    return (int64_t)RC_MAX(window->end[0] - window->start[0] + 1, 0) *
           RC_MAX(window->end[1] - window->start[1] + 1, 0);
}

static void open_whole_window(rc_lcd_controller *c)
{
    const bool exchanged = rc_lcd_controller_exchanges_axes(c);
    c->window =
        (rc_lcd_window){.end = {c->panel.memory_size[exchanged] - 1, c->panel.memory_size[!exchanged] - 1}};
}

rc_lcd_controller rc_lcd_controller_start(rc_memory_decoder *memory, const rc_lcd_panel *panel)
{
    rc_lcd_controller c = {memory, *panel, .color_bits = 18, .command = NOP, .may_pause = true};
    open_whole_window(&c);
    c.writing = c.window;
    return c;
}

static void start_write(rc_lcd_controller *c)
{
    const rc_decoder *decoder = &c->memory->base;
    if (c->written > 0 && !rc_memory_has_done(c->memory)) {
        c->unfinished++;
        if (c->first_unfinished.count++ == 0) {
            c->first_unfinished.cycle = decoder->cycle;
            c->first_unfinished.written = c->written;
            c->first_unfinished.pixels = rc_lcd_window_pixels(&c->writing);
        }
    }
    c->writing = c->window;
    c->written = 0;
}

static void count_byte(rc_lcd_controller *c)
{
    if (++c->bytes_since_pixel <= LONGEST_SETUP && !c->memory->base.draining)
        c->memory->last_active = c->memory->base.cycle;
}

void rc_lcd_controller_take_command(rc_lcd_controller *c, uint8_t command)
{
    count_byte(c);
    c->command = command;
    c->parameter_count = c->pending_bits = 0;
    c->may_pause |= command == SWRESET || command == SLPOUT || command == DISPON;
    /* The memory, the access order and the colour format outlast a software reset. */
    if (command == SWRESET)
        open_whole_window(c);
    else if (command == RAMWR || (command == RAMWRC && c->written == 0))
        start_write(c);
    else if (command != NOP && command != RAMWRC && !rc_lcd_controller_needs_known_data(c))
        c->skipped[command] = true;
}

bool rc_lcd_controller_needs_known_data(const rc_lcd_controller *c)
{
    return c->command == CASET || c->command == RASET || c->command == MADCTL || c->command == COLMOD;
}

static rc_pixel decode_pixel(const rc_lcd_controller *c, rc_logic word)
{
    const pixel_format *format = format_of(c);
    const bool swapped = !!(c->access_order & MADCTL_BGR) != c->panel.bgr;
    rc_pixel pixel = {0};
    for (int channel = 0; channel < 3; channel++) {
        const uint32_t mask = (1u << format->bits[channel]) - 1;
        pixel.channels[swapped ? 2 - channel : channel] =
            rc_color_widen(word.value >> format->shifts[channel] & mask, format->bits[channel], 8);
        if (word.unknown >> format->shifts[channel] & mask && c->memory->unknowns.rule != RC_UNKNOWN_ZERO)
            return rc_unknown_pixel(8);
        c->memory->base.channel_bits[channel] = format->bits[channel];
    }
    return pixel;
}

/* MV exchanges the column and the row. MX and MY then mirror the memory's own columns and rows. */
static void store_pixel(rc_lcd_controller *c, rc_pixel pixel)
{
    const int *size = c->panel.memory_size, *offset = c->panel.offset;
    const int64_t width = c->writing.end[0] - c->writing.start[0] + 1;
    const int64_t address[2] = {c->writing.start[0] + c->written % width,
                                c->writing.start[1] + c->written / width};
    const bool exchanged = rc_lcd_controller_exchanges_axes(c);
    const int64_t x = c->access_order & MADCTL_MX ? size[0] - 1 - address[exchanged] : address[exchanged],
                  y = c->access_order & MADCTL_MY ? size[1] - 1 - address[!exchanged] : address[!exchanged];
    if (rc_memory_holds(c->memory, x - offset[0], y - offset[1]))
        rc_memory_write(c->memory, (int)x - offset[0], (int)y - offset[1], pixel);
    else
        rc_memory_pass_over(c->memory);
    if (address[exchanged] >= size[0] || address[!exchanged] >= size[1])
        rc_memory_note_dropped(c->memory, x - offset[0], y - offset[1]);
}

static rc_status take_pixel(rc_lcd_controller *c, rc_logic word, rc_error *err)
{
    const rc_lcd_window *window = &c->writing;
    const int64_t pixels = rc_lcd_window_pixels(window);
    rc_decoder *decoder = &c->memory->base;
    if (pixels == 0) {
        rc_decoder_note_violation(
            decoder, decoder->cycle,
            "a pixel is written to a window that ends before it starts: columns %d to %d, rows %d to %d",
            window->start[0], window->end[0], window->start[1], window->end[1]);
        return rc_environment_error(err, "the write cannot be followed");
    }
    store_pixel(c, decode_pixel(c, word));
    c->bytes_since_pixel = 0;
    c->may_pause = false;
    /* Further pixels start the window again. */
    c->written = (c->written + 1) % pixels;
    if (c->written == 0 && !rc_memory_has_done(c->memory)) {
        c->unfinished = 0;
        rc_memory_end_frame(c->memory);
    }
    return RC_OK;
}

static void set_color_format(rc_lcd_controller *c, uint32_t parameter)
{
    /* The last is 24 bits, which these controllers cut to 18. */
    static const int BITS[8] = {[3] = 12, [5] = 16, [6] = 18, [7] = 18};
    if (BITS[parameter & 7])
        c->color_bits = BITS[parameter & 7];
    else
        rc_decoder_note_violation(&c->memory->base, c->memory->base.cycle,
                                  "COLMOD is given 0x%02x, which is not 12, 16 or 18 bits a pixel",
                                  parameter);
}

rc_status rc_lcd_controller_take_data(rc_lcd_controller *c, rc_logic byte, rc_error *err)
{
    count_byte(c);
    c->pending = (rc_logic){c->pending.value << 8 | byte.value, c->pending.unknown << 8 | byte.unknown};
    const int64_t count = ++c->parameter_count;
    if (c->command == RAMWR || c->command == RAMWRC) {
        c->pending_bits += 8;
        if (c->pending_bits < format_of(c)->wire_bits)
            return RC_OK;
        c->pending_bits -= format_of(c)->wire_bits;
        return take_pixel(
            c, (rc_logic){c->pending.value >> c->pending_bits, c->pending.unknown >> c->pending_bits}, err);
    }
    if ((c->command == CASET || c->command == RASET) && (count == 2 || count == 4))
        (count == 2 ? c->window.start : c->window.end)[c->command == RASET] =
            (int)(c->pending.value & 0xffff);
    else if (c->command == MADCTL && count == 1)
        c->access_order = (uint8_t)byte.value;
    else if (c->command == COLMOD && count == 1)
        set_color_format(c, byte.value);
    return RC_OK;
}
