// The only code of ours that is compiled with each design.
#include "Vharness.h"

// It only delivers the messages of other threads, and there are none.
void Verilated::endOfEval(VerilatedEvalMsgQueue *)
{
}

namespace
{
struct Harness final : RcModel {
    Vharness top;

    template <class T> static Port port(T &value)
    {
        return {reinterpret_cast<uint8_t *>(&value), sizeof value};
    }

    explicit Harness(VerilatedContext *context) : top(context)
    {
        clocks = port(top.clocks);
        tick = port(top.tick);
        inputs = port(top.inputs);
        feeds = port(top.feeds);
        clk = port(top.clk);
        feeds_ready = port(top.feeds_ready);
        record = port(top.record);
    }

    void eval() override
    {
        top.eval();
    }
};
} // namespace

RcModel *rc_create_model(VerilatedContext *context)
{
    return new Harness(context);
}
