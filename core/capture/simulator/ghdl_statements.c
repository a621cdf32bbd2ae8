/* These go into the user's own architectures, where any name may be hidden and no operator may be visible.
 * So they have expanded names, and call functions. */
#include "core/capture/simulator/ghdl_statements.h"

#include "core/base/numbers.h"
#include "core/capture/simulator/ghdl_names.h"

#include <inttypes.h>
#include <string.h>

/* What a net is given. */
typedef struct new_value {
    const rc_input_map *map;
    const rc_driven_bit *bits; /* NULL for `constant` */
    int64_t constant;
    bool is_first; /* as it is during elaboration */
} new_value;

static int scalar_width(const rc_vhdl_type *net)
{
    return net->kind == RC_VHDL_ARRAY ? 1 : rc_vhdl_width(net);
}

void rc_ghdl_write_reading(FILE *file, const rc_vhdl_part *net, const char *vector, int offset)
{
    const int width = rc_vhdl_width(net->type), step = scalar_width(net->type);
    if (net->type->kind == RC_VHDL_ARRAY && net->type->element->kind == RC_VHDL_LOGIC) {
        fprintf(file, " " RC_GHDL_WIRES "%s(%d downto %d) <= " RC_GHDL_VALUES "bits(%s);", vector,
                offset + width - 1, offset, net->name.text);
        return;
    }
    for (int position = 0; position < width; position += step) {
        const rc_vhdl_part scalar = rc_vhdl_scalar_at(net, position);
        fprintf(file, " " RC_GHDL_WIRES "%s(", vector);
        if (scalar.type->kind == RC_VHDL_LOGIC)
            fprintf(file, "%d) <= %s;", offset + position, scalar.name.text);
        else
            fprintf(file, "%d downto %d) <= " RC_GHDL_VALUES "to_bits(%s'pos(%s), %d);",
                    offset + position + step - 1, offset + position, scalar.type->base, scalar.name.text,
                    step);
    }
}

static int feed_start(const rc_input_map *map, int index)
{
    int start = 0;
    for (int i = 0; i < index; i++)
        start += map->feeds[i].layout.bits;
    return start;
}

static void write_new_bit(FILE *file, const new_value *value, int position)
{
    const rc_driven_bit *bit = value->bits ? &value->bits[position] : NULL;
    if (!bit)
        fprintf(file, RC_GHDL_VALUES "level%d", (int)((uint64_t)value->constant >> RC_MIN(position, 63) & 1));
    else if (bit->source == RC_BIT_HELD)
        fprintf(file, RC_GHDL_WIRES "%s(%d)", value->is_first ? "first_inputs" : "inputs", bit->place);
    else if (bit->source == RC_BIT_OF_DESIGN || value->is_first)
        fputs(RC_GHDL_VALUES "level0", file);
    else if (bit->source == RC_BIT_OF_CLOCK)
        fprintf(file, RC_GHDL_WIRES "clocks(%d)", bit->index);
    else
        fprintf(file, RC_GHDL_WIRES "feeds(%d)", feed_start(value->map, bit->index) + bit->place);
}

static void write_assignment(FILE *file, const rc_vhdl_part *scalar, const char *symbol,
                             const new_value *value, int position)
{
    const rc_vhdl_type *type = scalar->type;
    fprintf(file, " %s %s ", scalar->name.text, symbol);
    if (type->kind == RC_VHDL_LOGIC) {
        write_new_bit(file, value, position);
        fputs(";", file);
        return;
    }
    fprintf(file, "%s'val(" RC_GHDL_VALUES "to_integer((", type->base);
    for (int bit = 0; bit < rc_vhdl_width(type); bit++) {
        fprintf(file, "%s%d => ", bit ? ", " : "", bit);
        write_new_bit(file, value, position + bit);
    }
    fprintf(file, "), %" PRId64 ", %" PRId64 ", \"%s\"));", type->low, type->high, scalar->path.text);
}

static bool has_source(const rc_driven_bit *bits, int count, rc_bit_source source)
{
    for (int i = 0; i < count; i++)
        if (bits[i].source == source)
            return true;
    return false;
}

void rc_ghdl_write_driving(FILE *file, const rc_input_map *map, const rc_vhdl_part *net,
                           const rc_driven_net *driven, bool forces)
{
    const int width = driven->net->width, step = scalar_width(net->type);
    fprintf(file, " process (" RC_GHDL_WIRES "inputs%s%s) begin",
            has_source(driven->bits, width, RC_BIT_OF_CLOCK) ? ", " RC_GHDL_WIRES "clocks" : "",
            has_source(driven->bits, width, RC_BIT_OF_FEED) ? ", " RC_GHDL_WIRES "feeds" : "");
    for (int position = 0; position < width; position += step) {
        const rc_vhdl_part scalar = rc_vhdl_scalar_at(net, position);
        if (step > 1 || driven->bits[position].source != RC_BIT_OF_DESIGN)
            write_assignment(file, &scalar,
                             forces ? "<= force" : "<=", &(new_value){map, .bits = driven->bits}, position);
    }
    fputs(" end process;", file);
}

void rc_ghdl_write_first_values(FILE *file, const rc_input_map *map, const rc_vhdl_part *input)
{
    const rc_vhdl_type *type = input->type;
    const int width = rc_vhdl_width(type);
    const rc_driven_net *driven = width ? rc_input_map_find(map, input->path.text) : NULL;
    for (int position = 0; position < width; position += scalar_width(type)) {
        const rc_vhdl_part scalar = rc_vhdl_scalar_at(input, position);
        write_assignment(file, &scalar,
                         ":=", &(new_value){map, driven ? driven->bits : NULL, .is_first = true}, position);
    }
    for (int64_t i = type->low; !width && type->kind == RC_VHDL_ARRAY && i <= type->high; i++) {
        const rc_vhdl_part element = rc_vhdl_element(input, i);
        rc_ghdl_write_first_values(file, map, &element);
    }
    for (size_t i = 0; type->kind == RC_VHDL_RECORD && i < type->fields.count; i++) {
        const rc_vhdl_part member = rc_vhdl_member(input, i);
        rc_ghdl_write_first_values(file, map, &member);
    }
}

/* The first deltas are let pass, as the force is itself a transaction. */
void rc_ghdl_write_initial_value(FILE *file, const rc_vhdl_part *net, int64_t value)
{
    for (int position = 0; position < rc_vhdl_width(net->type); position += scalar_width(net->type)) {
        const rc_vhdl_part scalar = rc_vhdl_scalar_at(net, position);
        fputs(" process begin", file);
        write_assignment(file, &scalar, "<= force", &(new_value){.constant = value}, position);
        fprintf(file,
                " wait for 1 std.standard.fs; wait on %1$s'transaction; %1$s <= release; wait; end process;",
                scalar.name.text);
    }
}

static void write_bit_of_slice(FILE *file, const rc_sampler *sampler, const char *vector,
                               const rc_slice *slice, int position)
{
    fputs(slice->inverted ? "(not (" : "((", file);
    for (size_t i = 0; slice->net && i < sampler->nets.count; i++)
        if (strcmp(sampler->nets.items[i].net->name, slice->net->name) == 0)
            fprintf(file, RC_GHDL_WIRES "%s(%d)", vector,
                    sampler->nets.items[i].offset + slice->position + position);
    if (!slice->net)
        fputs("std_ulogic'('0')", file);
    for (int bit = 0; slice->operand && bit < slice->operand->width; bit++) {
        fputs(" or ", file);
        rc_ghdl_write_bit(file, sampler, vector, slice->operand, bit);
    }
    fputs("))", file);
}

void rc_ghdl_write_bit(FILE *file, const rc_sampler *sampler, const char *vector,
                       const rc_expression *expression, int position)
{
    const rc_slice *slice = &expression->slices.items[expression->slices.count - 1];
    for (; position >= slice->width; slice--)
        position -= slice->width;
    write_bit_of_slice(file, sampler, vector, slice, position);
}
