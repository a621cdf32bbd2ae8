// Runs the harness under Verilator; harness.h has the protocol. This is several times quicker, to build and
// to run, than the Verilog driver under --timing. It is compiled once for all designs, and loads one from the
// library of its own name.
#include "verilator_model.hpp"

#include <dlfcn.h>
#include <sstream>
#include <unistd.h>

#undef VL_FOPEN_NN
#undef VL_READMEM_N
#undef VL_WRITEMEM_N

static unsigned long long cycle; // of the rising edge that is running, or comes next

// Follows the message of $error, $fatal or a failed assertion, and stands for $stop. rendercli decides what
// ends the run.
void rc_stop(const char *file, int line, const char *, bool)
{
    printf("\n@rendercli stop %llu %s:%d\n", cycle, file, line);
    fflush(stdout);
}

static void name_file(const std::string &name, const std::string &mode)
{
    printf("@rendercli opens %s %s\n", mode.c_str(), name.c_str());
    fflush(stdout);
}

IData rc_fopen(const std::string &name, const std::string &mode)
{
    name_file(name, mode);
    return VL_FOPEN_NN(name, mode);
}

void rc_writemem(bool hex, int bits, QData depth, int lowest, const std::string &name, const void *memory,
                 QData first, QData last)
{
    name_file(name, "w");
    VL_WRITEMEM_N(hex, bits, depth, lowest, name, memory, first, last);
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

void rc_readmem(bool hex, int bits, QData depth, int lowest, const std::string &name, void *memory,
                QData first, QData last)
{
    name_file(name, "r");
    const QData highest = lowest + depth - 1;
    if (check_memory_file(hex, bits, name, std::max<QData>(first, lowest),
                          last < first ? highest : std::min(last, highest))) {
        owes_line_break = true;
        // With no last address, a short file is no fault in any version.
        VL_READMEM_N(hex, bits, depth, lowest, name, memory, first, ~0ULL);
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

// Ports are mostly of one or two words, for which a call would take longer than the copy.
static inline void copy_words(void *to, const void *from, size_t size)
{
    size == 4 ? memcpy(to, from, 4) : size == 8 ? memcpy(to, from, 8) : memcpy(to, from, size);
}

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
        copy_words(word, &buffer[at], size);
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
    using Words = std::vector<uint32_t>;
    static constexpr size_t BATCH_WORDS = 8192;

    VerilatedContext &context;
    const std::unique_ptr<RcModel> model;
    RcModel &top = *model;
    const uint8_t &clk = *top.clk.bytes;
    const size_t record_words = top.record.size / 4;
    std::vector<Clock> clocks;
    std::vector<Feed> feeds;
    bool both_edges;
    uint64_t reset_cycles, still_after = 0, still_waits; // `still_after` is 0 for a clock that is driven here
    uint64_t now = 0, last_edge = 0, ticks_per_ps = 1;
    Words words = Words(top.feeds.size / 4), before = Words(record_words), before_fall = before;
    std::vector<uint64_t> records = std::vector<uint64_t>(BATCH_WORDS + 2 * record_words); // as rc_logic
    uint64_t *next_record = records.data();

    // describe_stimulus() in verilator.c writes the settings.
    Driver(VerilatedContext &context, RcModel *model, const char *settings) : context(context), model(model)
    {
        std::istringstream in(settings);
        uint64_t still_periods, count, value, size;
        for (in >> both_edges >> reset_cycles >> still_periods >> still_waits >> count;
             count-- > 0 && in >> value;) {
            clocks.emplace_back(value);
            still_after = std::max(still_after, still_periods * 2 * clocks.back().step);
        }
        uint32_t *word = words.data();
        for (in >> count; count-- > 0 && in >> value >> size; word += size) {
            feeds.push_back({static_cast<int>(value), 4 * size, word});
            feeds.back().advance();
        }
        set_feeds();
        memset(top.clocks.bytes, 0, top.clocks.size);
        *top.tick.bytes = 0;
        for (int power = context.timeprecision(); power < -12; power++)
            ticks_per_ps *= 10;
    }

    void send()
    {
        fflush(stdout);
        const char *at = reinterpret_cast<const char *>(records.data()),
                   *end = reinterpret_cast<const char *>(next_record);
        for (ssize_t sent = 0; at < end && sent >= 0; at += sent)
            sent = write(3, at, end - at);
        next_record = records.data();
    }

    void set_feeds()
    {
        copy_words(top.feeds.bytes, words.data(), top.feeds.size);
    }

    unsigned feeds_ready() const
    {
        return *reinterpret_cast<const SData *>(top.feeds_ready.bytes);
    }

    // It counts only once `next_record` has moved past it.
    void write_record(const uint32_t *values)
    {
        next_record[0] = values[0];
        for (size_t i = 1; i < record_words; i++)
            next_record[i] = values[i];
    }

    void add_record(const Words &values)
    {
        write_record(values.data());
        next_record += record_words;
    }

    void toggle_next_clocks()
    {
        now = UINT64_MAX;
        for (const Clock &clock : clocks)
            now = std::min(now, clock.next);
        for (size_t i = 0; i < clocks.size(); i++)
            if (clocks[i].next == now) {
                top.clocks.bytes[i / 8] ^= 1u << i % 8;
                clocks[i].advance();
            }
        context.time(now * ticks_per_ps);
    }

    void pulse_tick()
    {
        for (const bool level : {true, false}) {
            *top.tick.bytes = level;
            top.eval();
        }
    }

    // Runs up to the next rising edge of `clk`. False if there is none to come.
    bool run_clock()
    {
        unsigned ready;
        bool was_high;
        do {
            was_high = clk;
            ready = feeds_ready();
            copy_words(before.data(), top.record.bytes, top.record.size);
            toggle_next_clocks();
            top.eval();
            if (both_edges && was_high && !clk)
                before_fall = before;
            if (still_after && (was_high || !clk) && now - last_edge > still_after) {
                if (cycle < reset_cycles) {
                    pulse_tick();
                    break;
                }
                if (now - last_edge > still_after * still_waits) {
                    printf("\n@rendercli still\n");
                    return false;
                }
            }
            if (context.gotFinish() && (was_high || !clk))
                return false;
        } while (was_high || !clk);
        last_edge = now;
        finish_clock(ready);
        return !context.gotFinish();
    }

    __attribute__((always_inline)) void end_cycle(unsigned ready)
    {
        if (next_record >= records.data() + BATCH_WORDS)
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
        set_feeds();
        if (both_edges) // Otherwise the next edge's eval() is soon enough.
            top.eval();
    }

    bool is_plain() const
    {
        return clocks.size() == 1 && !both_edges && !still_after && clk && *top.clocks.bytes;
    }

    // The usual case, of one clock that is driven here and read at its rising edge, with its state in
    // registers. Call it just after such an edge. False if the design has finished.
    bool run_plain_clocks(unsigned count)
    {
        Clock clock = clocks[0];
        RcModel &top = *model;
        uint8_t &level = *top.clocks.bytes;
        const auto *record = reinterpret_cast<const uint32_t *>(top.record.bytes);
        const bool has_feeds = !feeds.empty();
        const auto next_edge = [&] {
            level ^= 1;
            context.time(clock.next * ticks_per_ps);
            clock.advance();
            top.eval();
            return !context.gotFinish();
        };
        bool running = true;
        while (running && count-- > 0 && (running = next_edge())) {
            write_record(record);
            const unsigned ready = feeds_ready();
            running = next_edge();
            next_record += record_words;
            end_cycle(ready);
            if (has_feeds)
                set_feeds();
        }
        clocks[0] = clock;
        return running;
    }

    // False at the end of the input, or of the design.
    bool run_request()
    {
        unsigned count;
        Words inputs(top.inputs.size / 4);
        if (scanf("%x", &count) != 1)
            return false;
        for (size_t i = inputs.size(); i-- > 0;)
            if (scanf("%8x", &inputs[i]) != 1)
                return false;
        memcpy(top.inputs.bytes, inputs.data(), top.inputs.size);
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
    void *library = dlopen((argv[0] + std::string(".so")).c_str(), RTLD_NOW);
    if (!library) {
        printf("%%Error: cannot load the design: %s\n", dlerror());
        return 1;
    }
    if (argc < 2) // It was only asked whether the design loads.
        return 0;
    const auto create_model = reinterpret_cast<decltype(&rc_create_model)>(dlsym(library, "rc_create_model"));
    VerilatedContext context;
    context.commandArgs(argc, argv);
    context.traceEverOn(VM_TRACE);
    rc_power_up_begin(argv[2]);
    const auto driver = std::make_unique<Driver>(context, create_model(&context), argv[1]);
    rc_power_up_end();
    // Verilator aborts on a fault of its own, and the records so far tell rendercli the clock.
    Verilated::addExitCb([](void *driver) { static_cast<Driver *>(driver)->send(); }, driver.get());
    while (driver->run_request())
        fflush(nullptr);
}
