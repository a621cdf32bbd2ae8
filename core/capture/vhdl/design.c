#include "core/capture/vhdl/design.h"

#include <stdlib.h>
#include <string.h>

rc_vhdl_signal *rc_vhdl_signal_of(const rc_vhdl_design *design, const char *net)
{
    for (size_t length = strcspn(net, ".[");; length += 1 + strcspn(net + length + 1, ".[")) {
        rc_vhdl_signal *signal = rc_name_table_find(&design->by_path, net, length);
        if (signal || !net[length])
            return signal;
    }
}

const rc_vhdl_signal *rc_vhdl_port_signal(const rc_vhdl_design *design, const rc_vhdl_interface *port)
{
    return rc_name_table_find(&design->by_path, port->name->text, (size_t)port->name->length);
}

rc_vhdl_part rc_vhdl_whole(const rc_vhdl_signal *signal)
{
    rc_vhdl_part part = {signal->type, {""}, {""}};
    rc_text_append(&part.path, "%s", signal->path);
    rc_text_append(&part.name, "%s", signal->name);
    return part;
}

rc_vhdl_part rc_vhdl_part_of(const rc_vhdl_signal *signal, const char *net)
{
    rc_vhdl_part part = rc_vhdl_whole(signal);
    for (const char *rest; *(rest = net + strlen(part.path.text));) {
        if (*rest == '[') {
            part = rc_vhdl_element(&part, strtoll(rest + 1, NULL, 10));
            continue;
        }
        const size_t length = strcspn(++rest, ".[");
        const rc_vhdl_field *field = part.type->fields.items;
        while (strncmp(field->name, rest, length) != 0 || field->name[length])
            field++;
        part = rc_vhdl_member(&part, (size_t)(field - part.type->fields.items));
    }
    return part;
}
