/* The commands that the ST7789, ST7735 and ILI9341 share, which are those of the MIPI Display Command Set. */
#ifndef RC_CAPTURE_LCD_CONTROLLER_H
#define RC_CAPTURE_LCD_CONTROLLER_H

#include "core/capture/framebuffer/memory.h"

/* How a panel is attached to its controller. */
typedef struct rc_lcd_panel {
    int memory_size[2];
    int offset[2]; /* of the picture in the memory */
    bool bgr;      /* red and blue are swapped in its glass */
} rc_lcd_panel;

/* Columns come first in each pair, then rows. */
typedef struct rc_lcd_window {
    int start[2], end[2];
} rc_lcd_window;

typedef struct rc_lcd_controller {
    rc_memory_decoder *memory;
    rc_lcd_panel panel;
    rc_lcd_window window;
    uint8_t access_order; /* MADCTL */
    int color_bits;       /* of a pixel: 12, 16 or 18 */

    uint8_t command;
    int64_t parameter_count;
    rc_logic pending; /* the latest bytes, the last lowest */
    int pending_bits; /* of those, which are in no pixel yet */

    rc_lcd_window writing; /* the window at the latest RAMWR */
    int64_t written;       /* pixels of it, since it was last full */

    int64_t bytes_since_pixel;
    bool may_pause;     /* a command since the latest pixel is one that drivers wait after */
    bool skipped[256];  /* commands that came and do nothing here */
    int64_t unfinished; /* writes that left their window part full, in the coming frame */
    struct {
        int64_t count, cycle, written, pixels;
    } first_unfinished; /* of the run, with the count of all */
} rc_lcd_controller;

rc_lcd_controller rc_lcd_controller_start(rc_memory_decoder *memory, const rc_lcd_panel *panel);
void rc_lcd_controller_take_command(rc_lcd_controller *controller, uint8_t command);
/* Whether the coming data byte is one whose unknown bits change more than a pixel. */
bool rc_lcd_controller_needs_known_data(const rc_lcd_controller *controller);
/* Fails at a pixel that has no window to go in. */
rc_status rc_lcd_controller_take_data(rc_lcd_controller *controller, rc_logic byte, rc_error *err);
bool rc_lcd_controller_exchanges_axes(const rc_lcd_controller *controller);
int64_t rc_lcd_window_pixels(const rc_lcd_window *window);

#endif
