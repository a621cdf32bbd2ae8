#include "core/sim/init/memory_pins.h"

#include "core/sim/init/color_pins.h"

#define WRITES "we wen wren wea drawing plot write wr draw "
#define COLUMNS "x px pixx pixelx drawx xpos posx xcoord wx wrx col column "
#define ROWS "y py pixy pixely drawy ypos posy ycoord wy wry row "
#define ADDRESSES "waddr wraddr writeaddr addr address adr addra "
#define DONES "done framedone drawdone finished finish complete "

enum { MAX_ADDRESS_BITS = 32 };

static void match_done(rc_matcher *m, cJSON *framebuffer)
{
    if (rc_add_control(framebuffer, "done", rc_take_stem(m, RC_OUTPUT, 1, DONES)))
        return;
    const rc_net *busy = rc_take_stem(m, RC_OUTPUT, 1, "busy ");
    if (rc_add_inverted(framebuffer, "done", busy))
        rc_note_risky_guess(m->notes, framebuffer, "Took a picture to be whole each time %s falls.",
                            busy->name);
    else
        rc_note_risky_guess(m->notes, framebuffer,
                            "Found no \"done\", so a frame ends after each width x height writes.");
}

bool rc_match_framebuffer(rc_matcher *m)
{
    const rc_net *strobe = rc_take_word(m, RC_OUTPUT, WRITES);
    const rc_net *write = strobe ? strobe : rc_take_word(m, RC_OUTPUT, "valid ");
    if (!write)
        return false;
    cJSON *framebuffer = cJSON_AddObjectToObject(m->bench, "framebuffer");
    rc_matcher_focus(m, write);
    rc_add_control(framebuffer, "write", write);
    const rc_net *x = rc_take_stem(m, RC_OUTPUT, MAX_ADDRESS_BITS, COLUMNS);
    const rc_net *y = rc_take_stem(m, RC_OUTPUT, MAX_ADDRESS_BITS, ROWS);
    const rc_net *address = rc_take_stem(m, RC_OUTPUT, MAX_ADDRESS_BITS, ADDRESSES);
    if (x && y) {
        rc_add_signal(framebuffer, "x", x);
        rc_add_signal(framebuffer, "y", y);
    } else if (!rc_add_signal(framebuffer, "address", address)) {
        return false;
    }
    if (!rc_match_data_colors(m, RC_OUTPUT, framebuffer)) {
        rc_add_control(framebuffer, "gray", write);
        rc_note_risky_guess(m->notes, framebuffer, "Found no colour, so what is drawn is white.");
    }
    match_done(m, framebuffer);
    rc_matcher_focus(m, NULL);
    cJSON_AddStringToObject(framebuffer, "size", RC_OPEN_VALUE);
    return true;
}

bool rc_match_lcd(rc_matcher *m)
{
    const rc_net *dc = rc_take_word(m, RC_OUTPUT, "dc dcx dcn rs a0 cd ");
    if (!dc)
        return false;
    rc_matcher_focus(m, dc);
    const rc_net *sck = rc_take_stem(m, RC_OUTPUT, 1, "sck sclk scl clk clock spiclk spisck spisclk ");
    const rc_net *data = rc_take_stem(m, RC_OUTPUT, 1, "mosi sda sdi sdo din sdin dout data copi spimosi ");
    const rc_net *select = rc_take_stem(m, RC_OUTPUT, 1, "csn cs ncs csx csb ss ssn nss spics spicsn ");
    rc_matcher_focus(m, NULL);
    cJSON *lcd = cJSON_AddObjectToObject(m->bench, "lcd");
    if (!rc_add_signal(lcd, "sck", sck) || !rc_add_signal(lcd, "data", data))
        return false;
    rc_add_signal(lcd, "dc", dc);
    rc_add_inverted(lcd, "select", select);
    cJSON_AddStringToObject(lcd, "size", RC_OPEN_VALUE);
    rc_note_risky_guess(m->notes, lcd,
                        "Took the display for an ST7789, ST7735 or ILI9341 with red first and no offset. Its "
                        "panel may need \"bgr\", \"offset\" or \"memory_size\".");
    return true;
}
