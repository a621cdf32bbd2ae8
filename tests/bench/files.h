/* The files that the peers read and write. */
#ifndef BENCH_FILES_H
#define BENCH_FILES_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ITEMS = 1 << 20 };

typedef struct plain_mesh {
    float positions[MAX_ITEMS + 1][3]; /* Embree reads past the last */
    unsigned faces[MAX_ITEMS][3];
    int position_count, face_count;
} plain_mesh;

/* Reads "v x y z" and "f a b c" lines. */
static inline void read_mesh(const char *path, plain_mesh *mesh)
{
    FILE *file = fopen(path, "r");
    if (!file)
        perror(path), exit(1);
    char line[256];
    while (fgets(line, sizeof line, file) && mesh->position_count < MAX_ITEMS &&
           mesh->face_count < MAX_ITEMS) {
        float *v = mesh->positions[mesh->position_count];
        unsigned *f = mesh->faces[mesh->face_count];
        if (sscanf(line, "v %f %f %f", v, v + 1, v + 2) == 3)
            mesh->position_count++;
        else if (sscanf(line, "f %u %u %u", f, f + 1, f + 2) == 3)
            f[0]--, f[1]--, f[2]--, mesh->face_count++;
    }
    fclose(file);
}

static inline void write_ppm(const char *path, const uint32_t *top_row, int width, int height, int stride)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        perror(path), exit(1);
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fwrite(&top_row[y * stride + x], 1, 3, file);
    fclose(file);
}

#endif
