// Runs the harness under Verilator; harness.h has the protocol. This is several times quicker, to build and
// to run, than the Verilog driver under --timing.
#include "Vharness.h"

#include <cstdio>
#include <cstring>
#include <sstream>
#include <unistd.h>
#include <vector>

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

// It only delivers the messages of other threads. There are none, and the run-time library is built
// unoptimised.
extern "C" void SYMBOL(__wrap_, RC_END_OF_EVAL)(void *)
{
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

// Its edges come at whole picoseconds, and never drift from where its frequency puts them.
struct Clock {
    uint64_t hertz, step, remainder, next = 0, carried = 0;

    explicit Clock(uint64_t hertz) : hertz(hertz), step(500000000000 / hertz), remainder(500000000000 % hertz)
    {
        advance();
        advance(); // It first rises after a whole period, so clocks in a whole ratio rise together.
    }

    void advance()
    {
        carried += remainder;
        next += step + (carried >= hertz);
        carried -= carried >= hertz ? hertz : 0;
    }
};

struct Feed {
    int descriptor;
    size_t size;    // of a word, in bytes
    uint32_t *word; // its place among the harness's `feeds`
    std::vector<char> buffer = std::vector<char>(1 << 16);
    size_t at = 0, end = 0;

    void advance()
    {
        if (end - at < size)
            refill();
        size == 4 ? memcpy(word, &buffer[at], 4) : memcpy(word, &buffer[at], size);
        at += size;
    }

    __attribute__((noinline)) void refill()
    {
        while (end - at < size) {
            memmove(buffer.data(), buffer.data() + at, end -= at);
            at = 0;
            const ssize_t got = read(descriptor, buffer.data() + end, buffer.size() - end);
            if (got <= 0)
                exit(1);
            end += got;
        }
    }
};

struct Driver {
    static constexpr size_t RECORD_WORDS = sizeof(std::declval<Vharness>().record) / 4,
                            BATCH = 8192 / RECORD_WORDS + 2;

    VerilatedContext &context;
    Vharness top{&context};
    std::vector<Clock> clocks;
    std::vector<Feed> feeds;
    bool both_edges;
    uint64_t reset_cycles, still_after = 0, still_waits; // `still_after` is 0 for a clock that is driven here
    uint64_t now = 0, last_edge = 0, ticks_per_ps = 1;
    uint32_t words[sizeof top.feeds / 4] = {}, before[RECORD_WORDS], before_fall[RECORD_WORDS] = {};
    uint32_t records[BATCH][RECORD_WORDS][2] = {};
    size_t record_count = 0;

    // describe_stimulus() in verilator.c writes the settings.
    Driver(VerilatedContext &context, const char *settings) : context(context)
    {
        std::istringstream in(settings);
        uint64_t still_periods, count, value, size;
        for (in >> both_edges >> reset_cycles >> still_periods >> still_waits >> count;
             count-- > 0 && in >> value;) {
            clocks.emplace_back(value);
            still_after = std::max(still_after, still_periods * 2 * clocks.back().step);
        }
        uint32_t *word = words;
        for (in >> count; count-- > 0 && in >> value >> size; word += size) {
            feeds.push_back({static_cast<int>(value), 4 * size, word});
            feeds.back().advance();
        }
        memcpy(&top.feeds, words, sizeof words);
        for (int power = context.timeprecision(); power < -12; power++)
            ticks_per_ps *= 10;
    }

    void send()
    {
        fflush(stdout);
        const char *at = reinterpret_cast<const char *>(records), *end = at + record_count * sizeof *records;
        for (ssize_t sent = 0; at < end && sent >= 0; at += sent)
            sent = write(3, at, end - at);
        record_count = 0;
    }

    void add_record(const uint32_t *values)
    {
        for (size_t i = 0; i < RECORD_WORDS; i++)
            records[record_count][i][0] = values[i];
        record_count++;
    }

    void toggle_next_clocks()
    {
        now = UINT64_MAX;
        for (const Clock &clock : clocks)
            now = std::min(now, clock.next);
        for (size_t i = 0; i < clocks.size(); i++)
            if (clocks[i].next == now) {
                top.clocks ^= 1u << i;
                clocks[i].advance();
            }
        context.time(now * ticks_per_ps);
    }

    void pulse_tick()
    {
        for (const bool level : {true, false}) {
            top.tick = level;
            top.eval();
        }
    }

    // Runs up to the next rising edge of `clk`. False if there is none to come.
    bool run_clock()
    {
        unsigned ready;
        bool was_high;
        do {
            was_high = top.clk;
            ready = top.feeds_ready;
            memcpy(before, &top.record, sizeof before);
            toggle_next_clocks();
            top.eval();
            if (both_edges && was_high && !top.clk)
                memcpy(before_fall, before, sizeof before);
            if (still_after && (was_high || !top.clk) && now - last_edge > still_after) {
                if (cycle < reset_cycles) {
                    pulse_tick();
                    break;
                }
                if (now - last_edge > still_after * still_waits) {
                    printf("\n@rendercli still\n");
                    return false;
                }
            }
            if (context.gotFinish() && (was_high || !top.clk))
                return false;
        } while (was_high || !top.clk);
        last_edge = now;
        finish_clock(ready);
        return !context.gotFinish();
    }

    __attribute__((always_inline)) void end_cycle(unsigned ready)
    {
        if (record_count + 2 > BATCH)
            send();
        cycle++;
        for (Feed &feed : feeds) {
            if (!(feed.word[0] & 1) || ready & 1)
                feed.advance();
            ready >>= 1;
        }
    }

    void finish_clock(unsigned ready)
    {
        if (both_edges)
            add_record(before_fall);
        add_record(before);
        end_cycle(ready);
        memcpy(&top.feeds, words, sizeof words);
        if (both_edges) // Otherwise the next edge's eval() is soon enough.
            top.eval();
    }

    bool is_plain() const
    {
        return clocks.size() == 1 && !both_edges && !still_after && top.clk && top.clocks;
    }

    // The usual case, of one clock that is driven here and read at its rising edge, with its state in
    // registers. Call it just after such an edge. False if the design has finished.
    bool run_plain_clocks(unsigned count)
    {
        Clock clock = clocks[0];
        auto &level = top.clocks;
        const auto &feeds_ready = top.feeds_ready;
        const auto *record = &top.record;
        void *inputs = &top.feeds;
        const auto next_edge = [&] {
            level ^= 1;
            context.time(clock.next * ticks_per_ps);
            clock.advance();
            top.eval();
            return !context.gotFinish();
        };
        bool running = true;
        while (running && count-- > 0 && (running = next_edge())) {
            uint32_t values[RECORD_WORDS];
            memcpy(values, record, sizeof values);
            const unsigned ready = feeds_ready;
            running = next_edge();
            add_record(values);
            end_cycle(ready);
            memcpy(inputs, words, sizeof words);
        }
        clocks[0] = clock;
        return running;
    }

    // False at the end of the input, or of the design.
    bool run_request()
    {
        unsigned count;
        uint32_t inputs[sizeof top.inputs / 4];
        if (scanf("%x", &count) != 1)
            return false;
        for (size_t i = sizeof inputs / 4; i-- > 0;)
            if (scanf("%8x", &inputs[i]) != 1)
                return false;
        memcpy(&top.inputs, inputs, sizeof inputs);
        top.eval();
        bool running = !context.gotFinish();
        for (; running && count > 0 && !is_plain(); count--)
            running = run_clock();
        running = running && run_plain_clocks(count);
        send();
        return running;
    }
};

int main(int argc, char **argv)
{
    VerilatedContext context;
    context.commandArgs(argc, argv);
    context.traceEverOn(VM_TRACE);
    const auto driver = std::make_unique<Driver>(context, argv[1]);
    // Verilator aborts on a fault of its own, and the records so far tell rendercli the clock.
    Verilated::addExitCb([](void *driver) { static_cast<Driver *>(driver)->send(); }, driver.get());
    while (driver->run_request())
        fflush(nullptr);
}
