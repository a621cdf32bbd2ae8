#include "core/export/trace/roms.h"

#include <math.h>

enum { LEAST_ROM_WORDS = 128 };

typedef struct scene_rom {
    const rc_scene *scene;
    const rc_geometry *geometry;
    size_t depth;
    rc_rom_word *words;
} scene_rom;

uint32_t rc_trace_color(rc_color color, int bits)
{
    uint32_t packed = 0;
    for (int channel = 0; channel < 3; channel++)
        packed = packed << bits | rc_color_channel(color, channel) >> (8 - bits);
    return packed;
}

/* Past the last triangle the words are 0, which has no area and so is never hit. */
static void fill_word(const scene_rom *rom, size_t index)
{
    const rc_mesh *mesh = &rom->geometry->mesh;
    const rc_triangle *triangle = index < mesh->triangles.count ? &mesh->triangles.items[index] : NULL;
    const rc_color color =
        triangle ? mesh->material_instances.items[triangle->material_instance].material.color : 0;
    const int color_bits = rom->scene->color_bits;
    rc_rom_word_append(&rom->words[index], rc_trace_color(color, color_bits), 3 * color_bits);
    for (int corner = 2; corner >= 0; corner--) {
        const rc_ivec vertex = triangle ? rc_ivec_load(rom->geometry->vertices[triangle->positions[corner]])
                                        : rc_ivec_of(0, 0, 0);
        for (int axis = 2; axis >= 0; axis--)
            rc_rom_word_append(&rom->words[index], vertex.axis[axis], rom->geometry->word_bits);
    }
}

static rc_status fill_mif(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const scene_rom *rom = content;
    const rc_scene *scene = rom->scene;
    const rc_vec3 origin = rom->geometry->origin;
    fprintf(file,
            "-- A triangle a word. From bit 0: x, y and z of each corner, then blue, green and red.\n"
            "-- word_bits %d, fraction_bits %d, color_bits %d\n"
            "-- These keys put it back in its place as an object of a scene:\n"
            "-- \"scale\": %.17g, \"translate\": [%.17g, %.17g, %.17g]\n"
            "WIDTH = %d;\nDEPTH = %zu;\nADDRESS_RADIX = UNS;\nDATA_RADIX = HEX;\n\nCONTENT BEGIN\n",
            scene->trace.word_bits, scene->trace.fraction_bits, scene->color_bits,
            ldexp(1, scene->trace.fraction_bits - rom->geometry->exponent), origin.x, origin.y, origin.z,
            rom->words[0].bits, rom->depth);
    const size_t used = rom->geometry->mesh.triangles.count;
    for (size_t i = 0; i < used; i++) {
        fprintf(file, "    %zu : ", i);
        rc_rom_word_print(file, &rom->words[i]);
        fputs(";\n", file);
    }
    if (used < rom->depth)
        fprintf(file, "    [%zu..%zu] : 0;\n", used, rom->depth - 1);
    fputs("END;\n", file);
    return RC_OK;
}

static rc_status write_triangles(rc_core_writer *writer, const rc_geometry *geometry, rc_error *err)
{
    const size_t triangles = RC_MAX(geometry->mesh.triangles.count, 1);
    scene_rom rom = {writer->scene, geometry, .depth = LEAST_ROM_WORDS};
    while (rom.depth < triangles)
        rom.depth *= 2;
    RC_NEW(writer->arena, rom.words, rom.depth, err);
    for (size_t i = 0; i < rom.depth; i++)
        fill_word(&rom, i);
    rc_core_set_parameter(writer, "ROM_WORDS", (int64_t)rom.depth);
    rc_core_set_parameter(writer, "TRIANGLES", (int64_t)triangles);
    rc_core_set_parameter(writer, "WORD_BITS", geometry->word_bits);
    rc_core_set_parameter(writer, "FRACTION_BITS", writer->scene->trace.fraction_bits);
    rc_core_set_parameter(writer, "COLOR_BITS", writer->scene->color_bits);
    RC_TRY(rc_core_write_file(writer, "scene.mif", fill_mif, &rom, err));
    return rc_rom_write(
        writer, &(rc_rom){"scene.hex", "The words of scene.mif", rom.depth, 1, .words = rom.words}, err);
}

/* `direction` is 1 for offsets that rise and -1 for those that fall. */
static rc_status write_offsets(const rc_core_writer *writer, const char *name, const char *comment, int count,
                               int direction, rc_error *err)
{
    const int bits = rc_bit_length((uint64_t)RC_MAX(writer->scene->width, writer->scene->height) - 1) + 1;
    uint32_t *offsets;
    RC_NEW(writer->arena, offsets, count, err);
    for (int i = 0; i < count; i++)
        offsets[i] = (uint32_t)(direction * (2 * i + 1 - count)) & ((1u << bits) - 1);
    return rc_rom_write(writer, &(rc_rom){name, comment, (size_t)count, 16, bits, .values = offsets}, err);
}

rc_status rc_trace_roms_write(rc_core_writer *writer, const rc_geometry *geometry, rc_error *err)
{
    rc_core_set_parameter(writer, "PICTURE_WIDTH", writer->scene->width);
    rc_core_set_parameter(writer, "PICTURE_HEIGHT", writer->scene->height);
    RC_TRY(write_offsets(writer, "columns.hex", "2x + 1 - width", writer->scene->width, 1, err));
    RC_TRY(write_offsets(writer, "rows.hex", "height - 2y - 1", writer->scene->height, -1, err));
    return write_triangles(writer, geometry, err);
}
