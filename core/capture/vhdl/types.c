#include "core/capture/vhdl/types.h"

#include "core/base/numbers.h"

#include <inttypes.h>

/* Each element of an array of records has nets of its own, so a memory of them is left out. */
enum { MAX_RECORDS = 256, MAX_WIDTH = 1 << 20 };

int rc_vhdl_width(const rc_vhdl_type *type)
{
    if (type->kind == RC_VHDL_LOGIC)
        return 1;
    if (type->low > type->high)
        return 0;
    if (type->kind == RC_VHDL_ENUMERATION || type->kind == RC_VHDL_INTEGER) {
        const int64_t largest = RC_MAX(RC_MAX(type->high, ~type->low), 0);
        return RC_MAX(rc_bit_length((uint64_t)largest) + (type->low < 0), 1);
    }
    const bool is_vector = type->kind == RC_VHDL_ARRAY && !type->is_inner &&
                           type->element->kind != RC_VHDL_ARRAY && rc_vhdl_width(type->element) == 1;
    return is_vector && type->high - type->low < MAX_WIDTH ? (int)(type->high - type->low + 1) : 0;
}

rc_vhdl_part rc_vhdl_element(const rc_vhdl_part *array, int64_t index)
{
    rc_vhdl_part part = *array;
    part.type = array->type->element;
    rc_text_append(&part.path, "[%" PRId64 "]", index);
    rc_text_append(&part.name, "%s%" PRId64 "%s", array->type->is_inner ? ", " : "(", index,
                   part.type->is_inner ? "" : ")");
    return part;
}

rc_vhdl_part rc_vhdl_member(const rc_vhdl_part *record, size_t index)
{
    const rc_vhdl_field *field = &record->type->fields.items[index];
    rc_vhdl_part part = *record;
    part.type = field->type;
    rc_text_append(&part.path, ".%s", field->name);
    rc_text_append(&part.name, ".%s", field->name);
    return part;
}

rc_vhdl_part rc_vhdl_scalar_at(const rc_vhdl_part *net, int position)
{
    const rc_vhdl_type *type = net->type;
    return type->kind != RC_VHDL_ARRAY
               ? *net
               : rc_vhdl_element(net, type->ascending ? type->high - position : type->low + position);
}

/* `type` is that of the net, or of its elements if `shape` has dimensions. */
static rc_status add_net(rc_arena *arena, const char *path, const rc_vhdl_type *type,
                         const rc_array_shape *shape, rc_net net, rc_nets *nets, rc_error *err)
{
    net.width = rc_vhdl_width(type);
    if (type->kind == RC_VHDL_ARRAY) {
        net.low = (int)type->low;
        net.ascending = type->ascending;
    }
    RC_TRY(rc_arena_printf(arena, &net.name, err, "%s", path));
    if (shape->dimensions)
        RC_TRY(rc_net_make_array(arena, &net, shape, err));
    RC_PUSH(arena, *nets, net, err);
    return RC_OK;
}

rc_status rc_vhdl_add_nets(rc_arena *arena, const rc_vhdl_part *signal, rc_net like, rc_nets *nets,
                           rc_error *err)
{
    const rc_vhdl_type *whole = signal->type, *type = whole;
    rc_array_shape shape = {0};
    int64_t elements = 1;
    for (; type->kind == RC_VHDL_ARRAY && !rc_vhdl_width(type); type = type->element) {
        if (shape.dimensions == RC_MAX_DIMENSIONS || type->low > type->high)
            return RC_OK;
        shape.bounds[shape.dimensions].low = (int)type->low;
        shape.bounds[shape.dimensions++].high = (int)type->high;
        elements = RC_MIN(elements * (type->high - type->low + 1), MAX_RECORDS + 1);
    }
    if (rc_vhdl_width(type))
        return add_net(arena, signal->path.text, type, &shape, like, nets, err);
    if (type->kind != RC_VHDL_RECORD || elements > MAX_RECORDS)
        return RC_OK;
    const int64_t count = whole == type ? (int64_t)type->fields.count : whole->high - whole->low + 1;
    for (int64_t i = 0; i < count; i++) {
        const rc_vhdl_part part =
            whole == type ? rc_vhdl_member(signal, (size_t)i) : rc_vhdl_element(signal, whole->low + i);
        RC_TRY(rc_vhdl_add_nets(arena, &part, like, nets, err));
    }
    return RC_OK;
}
