// A plain Verilator testbench for scenes/outline: it feeds a 1080p PPM file, and writes what comes out as PPM.
// Usage: peer_verilator IN.ppm FRAMES >OUT.ppm
#include "Voutline.h"

#include <cstdio>
#include <cstdlib>
#include <vector>

enum { WIDTH = 1920, HEIGHT = 1080, PIXELS = WIDTH * HEIGHT, HEADER_BYTES = 17 };

static void tick(Voutline &design)
{
    design.clk = 0;
    design.eval();
    design.clk = 1;
    design.eval();
}

int main(int argc, char **argv)
{
    std::vector<unsigned char> in(HEADER_BYTES + 3 * PIXELS);
    FILE *file = argc == 3 ? fopen(argv[1], "rb") : nullptr;
    if (!file || fread(in.data(), in.size(), 1, file) != 1)
        return 2;
    std::vector<unsigned char> out = in;
    Voutline design;
    design.rst = 1;
    tick(design);
    design.rst = 0;
    design.s_tvalid = design.m_tready = 1;
    for (int frames = atoi(argv[2]); frames > 0; frames--) {
        for (int i = 0, x = 0; i < PIXELS; i++, x = design.s_tlast ? 0 : x + 1) {
            const unsigned char *source = &in[HEADER_BYTES + 3 * i];
            design.s_tdata = source[0] << 16 | source[1] << 8 | source[2];
            design.s_tuser = i == 0;
            design.s_tlast = x == WIDTH - 1;
            tick(design);
            for (int channel = 0; channel < 3; channel++)
                out[HEADER_BYTES + 3 * i + channel] = design.m_tdata >> (16 - 8 * channel);
        }
        fwrite(out.data(), out.size(), 1, stdout);
    }
    return 0;
}
