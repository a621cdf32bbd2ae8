#include "core/sim/init/video_pins.h"

#include "core/base/numbers.h"
#include "core/capture/video/settings.h"
#include "core/capture/video/tmds_code.h"
#include "core/sim/init/color_pins.h"

#include <string.h>

#define ENABLES "de vde den dataenable blankn nblank blankb displayon active activearea visible on "

static bool match_enable(rc_matcher *m, cJSON *video)
{
    if (rc_add_signal(video, "enable", rc_take_stem(m, RC_OUTPUT, 1, ENABLES)) ||
        rc_add_inverted(video, "enable", rc_take_stem(m, RC_OUTPUT, 1, "blank blanking ")))
        return true;
    const rc_net *across = rc_take_stem(m, RC_OUTPUT, 1, "hblank hb ");
    const rc_net *down = rc_take_stem(m, RC_OUTPUT, 1, "vblank vb ");
    if (!across || !down)
        return false;
    rc_text text = {""};
    rc_text_append(&text, "!{%s, %s}", across->name, down->name);
    cJSON_AddStringToObject(video, "enable", text.text);
    return true;
}

static bool match_sync(rc_matcher *m, cJSON *video, const char *key, const char *stems)
{
    const rc_net *port = rc_take_stem(m, RC_OUTPUT, 1, stems);
    return rc_add_signal(video, key, port ? port : rc_take_part(m, RC_OUTPUT, key));
}

bool rc_match_raster(rc_matcher *m)
{
    cJSON *video = cJSON_AddObjectToObject(m->bench, "video");
    const rc_net *color = rc_match_raster_colors(m, video);
    /* A module has many more signals than ports, often the same ones at several stages. */
    if (color && !color->is_port)
        rc_matcher_focus(m, color);
    const bool hsync = match_sync(m, video, "hsync", RC_HSYNC_STEMS);
    const bool vsync = match_sync(m, video, "vsync", RC_VSYNC_STEMS), enable = match_enable(m, video);
    if (!enable && !hsync)
        rc_leave_open(m, video, "hsync", "the horizontal sync");
    if (!enable && !vsync)
        rc_leave_open(m, video, "vsync", "the vertical sync");
    rc_matcher_focus(m, NULL);
    rc_add_signal(video, "pixel_enable", rc_take_stem(m, RC_OUTPUT, 1, RC_PIXEL_ENABLE_STEMS));
    return true;
}

/* Finds the two nets whose paths differ from the first one's only as green and red do from blue. */
static bool find_siblings(const rc_nets *nets, const rc_net *channels[RC_TMDS_CHANNELS])
{
    static const char *const SPELLINGS[][RC_TMDS_CHANNELS] = {
        {"0", "1", "2"},       {"blue", "green", "red"}, {"BLUE", "GREEN", "RED"}, {"Blue", "Green", "Red"},
        {"blu", "grn", "red"}, {"b", "g", "r"},          {"B", "G", "R"}};
    const char *path = channels[0]->name;
    for (size_t i = 0; i < RC_COUNT(SPELLINGS); i++)
        for (const char *at = path; (at = strstr(at, SPELLINGS[i][0])); at++) {
            for (int channel = 1; channel < RC_TMDS_CHANNELS; channel++) {
                rc_text name = {""};
                rc_text_append(&name, "%.*s%s%s", (int)(at - path), path, SPELLINGS[i][channel],
                               at + strlen(SPELLINGS[i][0]));
                channels[channel] = NULL;
                for (const rc_net *net = nets->items; net < nets->items + nets->count; net++)
                    if (net->width == channels[0]->width && strcmp(net->name, name.text) == 0)
                        channels[channel] = net;
            }
            if (channels[1] && channels[2])
                return true;
        }
    return false;
}

/* They are three nets, an array or one vector; NULL if `net` starts none of these. */
static cJSON *list_channels(const rc_nets *nets, const rc_net *net, int bits)
{
    const rc_net *channels[RC_TMDS_CHANNELS] = {net};
    /* A fourth lane is the clock's. */
    const bool packed = !net->array && (net->width == 3 * bits || net->width == 4 * bits);
    if (!packed && (net->width != bits || (!net->array && !find_siblings(nets, channels))))
        return NULL;
    cJSON *list = cJSON_CreateArray();
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++) {
        rc_text name = {""};
        const rc_net *element;
        rc_text_append(&name, "%s[%d]", net->name, channel);
        if (net->array &&
            rc_nets_find(nets, name.text, strlen(name.text), &element, &(rc_error){""}) != RC_OK) {
            cJSON_Delete(list);
            return NULL;
        }
        cJSON_AddItemToArray(list,
                             packed ? rc_create_slice(net, channel * bits, bits)
                                    : cJSON_CreateString(net->array ? name.text : channels[channel]->name));
    }
    return list;
}

static bool may_be_symbols(const rc_net *net)
{
    if (net->input || strcasestr(net->name, "shift"))
        return false;
    return strcasestr(net->name, "tmds") || rc_name_has_word(net->name, "symbol sym encoded enc ") ||
           (net->is_port && rc_name_has_word(net->name, "ch0 chan0 channel0 lane0 c0 "));
}

/* The higher in the design, and then the shorter, the likelier that a name is the finished signal's. */
static int remoteness(const char *path)
{
    int depth = 0;
    for (const char *at = path; *at; at++)
        depth += *at == '.';
    return depth * RC_NAME_SIZE + (int)strlen(path + rc_scope_length(path));
}

const rc_net *rc_match_tmds(const rc_matcher *m, const rc_nets *nets)
{
    const rc_net *best = NULL;
    for (const rc_net *net = nets->items; net < nets->items + nets->count; net++) {
        if (net->width % RC_TMDS_BITS || !may_be_symbols(net) ||
            (best && remoteness(net->name) >= remoteness(best->name)))
            continue;
        cJSON *list = list_channels(nets, net, RC_TMDS_BITS);
        if (list) {
            rc_set_key(rc_object_of_key(m->bench, "video"), "tmds", list);
            best = net;
        }
    }
    return best;
}

static bool in_same_scope(const char *a, const char *b)
{
    return rc_scope_length(a) == rc_scope_length(b) && strncmp(a, b, (size_t)rc_scope_length(a)) == 0;
}

/* Tries the inner nets of the module that `member` is in. With `write`, a whole raster goes into the bench.
 */
static rc_status match_scope(rc_arena *arena, const rc_matcher *m, const rc_nets *nets, const rc_net *member,
                             bool write, bool *whole, rc_error *err)
{
    rc_nets scope = {0};
    for (const rc_net *net = nets->items; net < nets->items + nets->count; net++)
        if (!net->input && in_same_scope(net->name, member->name))
            RC_PUSH(arena, scope, *net, err);
    rc_matcher inner;
    RC_TRY(rc_matcher_create(arena, &scope, m->bench, m->notes, &inner, err));
    *whole = write ? rc_match_raster(&inner) : rc_matcher_fits_fully(&inner, rc_match_raster);
    return RC_OK;
}

rc_status rc_match_inner_video(const rc_matcher *m, const rc_nets *nets, const rc_net **found, rc_error *err)
{
    *found = rc_match_tmds(m, nets);
    if (*found)
        return RC_OK;
    rc_arena arena = {0};
    rc_status status = RC_OK;
    bool whole = false;
    for (const rc_net *net = nets->items; net < nets->items + nets->count && status == RC_OK; net++) {
        if (net->width > 1 || !rc_name_has_stem(net->name, RC_VSYNC_STEMS ENABLES "blank vblank ") ||
            (*found && remoteness(net->name) >= remoteness((*found)->name)))
            continue;
        status = match_scope(&arena, m, nets, net, false, &whole, err);
        *found = whole ? net : *found;
        rc_arena_free(&arena);
    }
    if (*found && status == RC_OK)
        status = match_scope(&arena, m, nets, *found, true, &whole, err);
    rc_arena_free(&arena);
    return status;
}

bool rc_match_serial_tmds(rc_matcher *m)
{
    if (m->signals.count == 0)
        return false;
    const rc_net *first = m->signals.items[0].net, *last = m->signals.items[m->signals.count - 1].net;
    const rc_nets ports = {(rc_net *)first, .count = (size_t)(last - first) + 1};
    for (rc_candidate *s = m->signals.items; s < m->signals.items + m->signals.count; s++) {
        if (!rc_candidate_is_free(s, RC_OUTPUT) || rc_lists_shared(s->name.words, "n dn tmdsn ") ||
            !(strcasestr(s->net->name, "tmds") || rc_lists_shared(s->name.words, "gpdi hdmi dvi ")))
            continue;
        cJSON *list = list_channels(&ports, s->net, 1);
        if (list)
            return cJSON_AddItemToObject(cJSON_AddObjectToObject(m->bench, "video"), "tmds", list);
    }
    return false;
}
