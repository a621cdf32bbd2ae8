// What the driver and a design's library know of each other. It is precompiled, and comes before all that
// Verilator writes.
#ifndef RC_VERILATOR_MODEL_HPP
#define RC_VERILATOR_MODEL_HPP

#include "verilated.h"

// The harness, with its ports as bytes. harness.h says what they are.
struct RcModel {
    struct Port {
        uint8_t *bytes;
        size_t size;
    };
    Port clocks, tick, inputs, feeds, clk, feeds_ready, record;

    virtual ~RcModel() = default;
    virtual void eval() = 0;
};

extern "C" RcModel *rc_create_model(VerilatedContext *context);

// The driver stands in for these functions of the run-time library.
void rc_stop(const char *file, int line, const char *scope, bool maybe = true);
void rc_readmem(bool hex, int bits, QData depth, int lowest, const std::string &name, void *memory,
                QData first, QData last);
#define VL_STOP_MT rc_stop
#define VL_READMEM_N rc_readmem

#endif
