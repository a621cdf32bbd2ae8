// Runs the harness under Verilator; harness.h has the protocol. This is several times quicker, to build and
// to run, than the Verilog driver under --timing.
#include "Vharness.h"

#include <cstdio>
#include <cstring>

// The linker's --wrap sends the model's calls of some run-time functions here.
#define JOIN(a, b) a##b
#define SYMBOL(prefix, name) JOIN(prefix, name)

static unsigned long long cycle; // of the rising edge that is running, or comes next

// Follows the message of $error, $fatal or a failed assertion, and stands for $stop. rendercli decides what
// ends the run.
extern "C" void SYMBOL(__wrap_, RC_STOP)(const char *file, int line, const char *, bool)
{
    printf("\n@rendercli stop %llu %s:%d\n", cycle, file, line);
    fflush(stdout);
}

// Before 5.024, $readmem loses a last word that no white space follows. So it gets a line break at the end.
static bool owes_line_break;

extern "C" int __real_fgetc(FILE *file);
extern "C" int __wrap_fgetc(FILE *file)
{
    const int c = __real_fgetc(file);
    if (c != EOF || !owes_line_break)
        return c;
    owes_line_break = false;
    return '\n';
}

// Holds a memory file to the same rule as under Icarus: at least one word, and none beyond the range.
static bool check_memory_file(bool hex, int bits, const std::string &name, QData first, QData last)
{
    VlReadMem reader{hex, bits, name, first, ~0ULL};
    QData address = 0, words = 0;
    bool fits = true;
    owes_line_break = true;
    for (std::string word; fits && reader.get(address, word); words++)
        fits = address <= last;
    if (reader.isOpen() && (!fits || words == 0))
        printf("%%Error: $readmem(%s): %s\n", name.c_str(),
               fits ? "the file has no words" : "too many words in the file");
    fflush(stdout);
    return fits && words > 0;
}

extern "C" __attribute__((weak)) void SYMBOL(__real_, RC_READMEM)(bool, int, QData, int, const std::string &,
                                                                  void *, QData, QData);
extern "C" void SYMBOL(__wrap_, RC_READMEM)(bool hex, int bits, QData depth, int lowest,
                                            const std::string &name, void *memory, QData first, QData last)
{
    const QData highest = lowest + depth - 1;
    if (check_memory_file(hex, bits, name, std::max<QData>(first, lowest),
                          last < first ? highest : std::min(last, highest))) {
        owes_line_break = true;
        // With no last address, a short file is no fault in any version.
        SYMBOL(__real_, RC_READMEM)(hex, bits, depth, lowest, name, memory, first, ~0ULL);
    }
    owes_line_break = false;
}

int main(int argc, char **argv)
{
    VerilatedContext context;
    context.commandArgs(argc, argv);
    context.traceEverOn(VM_TRACE);
    // Verilator aborts on a fault of its own, and the records so far tell rendercli the clock.
    Verilated::addExitCb([](void *) { fflush(nullptr); }, nullptr);
    Vharness top{&context};
    FILE *out = fdopen(3, "wb");
    uint32_t inputs[sizeof top.inputs / 4], values[sizeof top.record / 4], record[sizeof values / 4][2] = {};
    auto settle = [&](int picoseconds) {
        context.timeInc(picoseconds);
        top.eval();
    };
    for (unsigned count; scanf("%x", &count) == 1; fflush(stdout), fflush(nullptr)) {
        for (size_t i = sizeof inputs / 4; i-- > 0;)
            if (scanf("%8x", &inputs[i]) != 1)
                return 1;
        memcpy(&top.inputs, inputs, sizeof inputs);
        for (settle(0); count > 0 && !context.gotFinish(); count--, cycle++) {
            top.clk = 0;
            settle(20000);
            memcpy(values, &top.record, sizeof values);
            for (size_t i = 0; i < sizeof values / 4; i++)
                record[i][0] = values[i];
            fwrite_unlocked(record, sizeof record, 1, out);
            top.clk = 1;
            settle(20000);
        }
        if (count > 0)
            break;
    }
}
