// Peer benchmark: CPU time for tinyobjloader to read and parse one OBJ file, with the page cache warm.
//
// Usage: peer_tinyobj MESH.obj
#include "timing.h"

#include <cstdio>
#include <tiny_obj_loader.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return std::fputs("usage: peer_tinyobj MESH.obj\n", stderr), 2;
    const int samples = 9;
    double ms[samples];
    for (double &sample : ms) {
        const double start = cpu_ms();
        tinyobj::ObjReader reader;
        if (!reader.ParseFromFile(argv[1]))
            return std::fputs(reader.Error().c_str(), stderr), 1;
        sample = cpu_ms() - start;
    }
    std::printf("tinyobjloader cpu_med=%.3f\n", median(ms, samples));
}
