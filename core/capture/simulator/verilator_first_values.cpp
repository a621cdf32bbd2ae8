// Gives a design's variables their first values, in place of Verilator's own functions. Those differ between
// versions, draw on the design's $random, and cannot leave chosen variables at 0.
#include "verilator_model.hpp"

#include <fstream>
#include <sstream>

namespace
{
enum State { ZEROS, ONES, SEEDED };

int state = ZEROS;
uint64_t seed;
// Variables are numbered as they come. Number 0 stands for every value that is asked for later, or unnamed.
size_t limit = SIZE_MAX;
std::set<size_t> left_at_zero;
std::vector<std::string> names{""};

bool constructed;
const char *scope = "", *name = "";
bool is_new, is_chosen;
uint64_t stream;

void choose(size_t number)
{
    is_new = false;
    is_chosen = number < limit && !left_at_zero.count(number);
    // By FNV-1a of its name, so that an edit elsewhere leaves a variable's value alone.
    stream = seed;
    for (const char c : names[number])
        stream = (stream ^ static_cast<uint8_t>(c)) * 0x100000001b3;
}

uint64_t splitmix64()
{
    uint64_t z = stream += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}
} // namespace

// rc_verilator_power_up() in verilator_power_up.c writes the settings.
void rc_power_up_begin(const char *settings)
{
    std::istringstream in(settings ? settings : "");
    size_t number;
    if (in >> state >> seed >> number)
        for (limit = number; in >> number;)
            left_at_zero.insert(number);
    choose(0);
}

void rc_power_up_variable(const char *its_scope, const char *its_name)
{
    if (constructed || (its_scope == scope && its_name == name))
        return;
    scope = its_scope;
    name = its_name;
    is_new = true;
}

QData rc_power_up(int bits)
{
    if (is_new) {
        names.push_back(scope + std::string(".") + name);
        choose(names.size() - 1);
    }
    return state == ZEROS || !is_chosen ? 0 : (state == ONES ? ~0ULL : splitmix64()) >> (64 - bits);
}

void rc_power_up_end()
{
    constructed = true;
    choose(0);
    Verilated::randReset(state == ONES && is_chosen); // for the library's own: an x in a memory file
    if (limit > 0)
        return;
    std::ofstream list(getenv("TMPDIR") + std::string("/variables.txt"));
    for (const std::string &each : names)
        list << each << '\n';
}
