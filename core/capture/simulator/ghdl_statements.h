/* VHDL statements that carry the bits of nets to and from the driver's signals. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_STATEMENTS_H
#define RC_CAPTURE_SIMULATOR_GHDL_STATEMENTS_H

#include "core/capture/simulator/compiler.h"

/* Concurrent statements that copy a net to one of the driver's vectors, from `offset` up. */
void rc_ghdl_write_reading(FILE *file, const rc_vhdl_part *net, const char *vector, int offset);
/* A process that drives an input of the top, or that forces some bits of another net. */
void rc_ghdl_write_driving(FILE *file, const rc_input_map *map, const rc_vhdl_part *net,
                           const rc_driven_net *driven, bool forces);
/* Sequential statements that give a variable the values that an input, or a part of one, has at first. */
void rc_ghdl_write_first_values(FILE *file, const rc_input_map *map, const rc_vhdl_part *input);
/* Processes that hold each scalar of a net at its part of `value` until the design first assigns it. */
void rc_ghdl_write_initial_value(FILE *file, const rc_vhdl_part *net, int64_t value);
/* One bit of an expression, as a std_ulogic. `vector` holds the sampler's record. */
void rc_ghdl_write_bit(FILE *file, const rc_sampler *sampler, const char *vector,
                       const rc_expression *expression, int position);

#endif
