#include "core/export/rom.h"

#include "core/base/numbers.h"

int rc_rom_index_bits(int64_t count)
{
    return RC_MAX(1, rc_bit_length((uint64_t)count - 1));
}

void rc_rom_word_append(rc_rom_word *word, int64_t value, int bits)
{
    while (bits-- > 0)
        word->values[word->bits++] = (uint8_t)(value >> bits & 1);
}

void rc_rom_word_print(FILE *file, const rc_rom_word *word)
{
    int digit = 0;
    for (int i = 0; i < word->bits; i++) {
        digit = digit << 1 | word->values[i];
        if ((word->bits - 1 - i) % 4 == 0) {
            fprintf(file, "%x", digit);
            digit = 0;
        }
    }
}

static rc_status fill_rom(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_rom *rom = content;
    fprintf(file, "// %s\n", rom->comment);
    for (size_t i = 0; i < rom->count; i++) {
        if (rom->words)
            rc_rom_word_print(file, &rom->words[i]);
        else
            fprintf(file, "%0*x", (rom->bits + 3) / 4, rom->values[i]);
        fputc((i + 1) % rom->per_line == 0 || i + 1 == rom->count ? '\n' : ' ', file);
    }
    return RC_OK;
}

rc_status rc_rom_write(const rc_core_writer *writer, const rc_rom *rom, rc_error *err)
{
    return rc_core_write_file(writer, rom->name, fill_rom, rom, err);
}
