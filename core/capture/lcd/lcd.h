/* The LCD decoder stands in for a display on four-wire SPI (MIPI DBI type C, option 3). lcd.c makes bytes of
 * the wires, and controller.c carries them out as commands and pixels. A frame is the controller's memory, so
 * sleep, inversion, gamma and scrolling do not show in it. */
#ifndef RC_CAPTURE_LCD_LCD_H
#define RC_CAPTURE_LCD_LCD_H

#include "core/capture/decoder.h"

extern const rc_type rc_lcd_type;
extern const rc_decoder_kind rc_lcd_decoder_kind;

#endif
