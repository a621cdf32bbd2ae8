/* Icarus takes a fifth of a small design's time to pick the pins out of its ports. So where those ports fit
 * one word, its driver sends them as they are, and tables pick the pins here. */
#ifndef RC_CAPTURE_SIMULATOR_WIRING_H
#define RC_CAPTURE_SIMULATOR_WIRING_H

#include "core/capture/simulator/harness.h"

typedef struct rc_wiring {
    const rc_port *ports[32]; /* from the word's lowest bits up */
    int port_count;           /* 0 if the simulator picks the pins */
    uint32_t pins[4][256];    /* those that a byte of the word drives */
    uint32_t inverted;        /* constant ones too */
} rc_wiring;

/* The harness has been planned. */
void rc_wiring_plan(const rc_harness *harness, rc_wiring *out);
/* Turns words of ports into pins, in place. */
void rc_wiring_apply(const rc_wiring *wiring, rc_sample *samples, size_t count);

#endif
