/* Names in the VHDL that is put round a design. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_NAMES_H
#define RC_CAPTURE_SIMULATOR_GHDL_NAMES_H

#define RC_GHDL_HARNESS "rc_harness"
#define RC_GHDL_LIBRARY "rendercli" /* of the driver */
#define RC_GHDL_VALUES RC_GHDL_LIBRARY ".rc_values."
#define RC_GHDL_WIRES RC_GHDL_LIBRARY ".rc_wires."
/* With the bench's `watch`, this block has signals for `clk`, `cycle` and the decoder's, after a prefix. */
#define RC_GHDL_PINS "rc_pins"
#define RC_GHDL_PIN "pin_"

#endif
