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
void rc_writemem(bool hex, int bits, QData depth, int lowest, const std::string &name, const void *memory,
                 QData first, QData last);
IData rc_fopen(const std::string &name, const std::string &mode);
#define VL_STOP_MT rc_stop
#define VL_WRITEMEM_N rc_writemem
#define VL_FOPEN_NN rc_fopen
#define VL_READMEM_N rc_readmem

// And for those that give first values: see verilator_first_values.cpp. The model is made between the first
// two.
void rc_power_up_begin(const char *settings);
void rc_power_up_end();
// verilator.mk puts a call before each variable's first value.
void rc_power_up_variable(const char *scope, const char *name);
QData rc_power_up(int bits);

inline WDataOutP rc_power_up_wide(int bits, WDataOutP words)
{
    for (int i = 0; 32 * i < bits; i++)
        words[i] = rc_power_up(std::min(bits - 32 * i, 32));
    return words;
}

#define VL_RAND_RESET_I(bits) static_cast<IData>(rc_power_up(bits))
#define VL_RAND_RESET_Q(bits) rc_power_up(bits)
#define VL_RAND_RESET_W(bits, words) rc_power_up_wide(bits, words)
#define VL_SCOPED_RAND_RESET_I(bits, ...) VL_RAND_RESET_I(bits)
#define VL_SCOPED_RAND_RESET_Q(bits, ...) VL_RAND_RESET_Q(bits)
#define VL_SCOPED_RAND_RESET_W(bits, words, ...) VL_RAND_RESET_W(bits, words)
#define VL_SCOPED_RAND_RESET_ASSIGN_I VL_SCOPED_RAND_RESET_I
#define VL_SCOPED_RAND_RESET_ASSIGN_Q VL_SCOPED_RAND_RESET_Q
#define VL_SCOPED_RAND_RESET_ASSIGN_W VL_SCOPED_RAND_RESET_W

// An instance's path, where newer and older versions have it. Call it with 0.
template <class T> auto rc_scope_of(T *instance, int) -> decltype(+instance->vlNamep)
{
    return instance->vlNamep;
}

template <class T> auto rc_scope_of(T *instance, long) -> decltype(+instance->name())
{
    return instance->name();
}

#endif
