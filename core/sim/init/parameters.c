#include "core/sim/init/parameters.h"

#include "core/base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Other things that have a width and a height. */
#define NOT_PICTURES "bit bits kernel k win window filter tile sprite spr font char glyph box block "

rc_status rc_read_defines(rc_arena *arena, const rc_strings *given, cJSON **out, rc_error *err)
{
    RC_TRY(rc_json_create(arena, out, err));
    for (size_t i = 0; i < given->count; i++) {
        const char *text = given->items[i], *equals = strchrnul(text, '='), *name;
        RC_TRY(rc_arena_printf(arena, &name, err, "%.*s", (int)(equals - text), text));
        if (!rc_is_identifier(name) || strpbrk(text, "\r\n"))
            return rc_bad_input(err, "rendercli: --define %.80s: expected NAME or NAME=VALUE", text);
        cJSON_DeleteItemFromObjectCaseSensitive(*out, name);
        cJSON_AddItemToObject(*out, name, *equals ? cJSON_CreateString(equals + 1) : cJSON_CreateNumber(1));
    }
    return RC_OK;
}

/* Decimal, 0x2a, or Verilog's 8'h2a. */
static bool read_number(const char *text, double *out)
{
    static const char LETTERS[] = "bodh";
    static const int BASES[] = {2, 8, 10, 16};
    const char *quote = text + strspn(text, "0123456789");
    const char *letter =
        *quote == '\'' && quote[1] ? strchr(LETTERS, tolower((unsigned char)quote[1])) : NULL;
    char digits[RC_NAME_SIZE], *end = digits;
    for (const char *at = letter ? quote + 2 : text; *at; at++) {
        if (end == digits + sizeof digits - 1)
            return false;
        if (*at != '_' || end == digits)
            *end++ = *at;
    }
    *end = 0;
    *out = letter ? (double)strtoull(digits, &end, BASES[letter - LETTERS]) : strtod(digits, &end);
    return end > digits && !*end && fabs(*out) <= 0x1p53;
}

rc_status rc_read_parameters(rc_arena *arena, const rc_strings *given, cJSON **out, rc_error *err)
{
    RC_TRY(rc_json_create(arena, out, err));
    for (size_t i = 0; i < given->count; i++) {
        const char *text = given->items[i], *equals = strchrnul(text, '='), *name, *value;
        RC_TRY(rc_arena_printf(arena, &name, err, "%.*s", (int)(equals - text), text));
        if (!rc_is_identifier(name) || !equals[0] || !equals[1] || strpbrk(text, "\r\n"))
            return rc_bad_input(err, "rendercli: --parameter %.80s: expected NAME=VALUE", text);
        const int length = (int)strlen(++equals);
        const int quoted = length > 1 && equals[0] == '"' && equals[length - 1] == '"';
        RC_TRY(rc_arena_printf(arena, &value, err, "%.*s", length - 2 * quoted, equals + quoted));
        double number;
        const bool is_number = !quoted && read_number(value, &number);
        /* As text, a number that was not understood would give the design its characters' codes. */
        if (!quoted && !is_number && strchr("0123456789'-", *value) && !strpbrk(value, "./"))
            return rc_bad_input(
                err, "rendercli: --parameter %.80s: expected a number of up to 53 bits, or text in quotes",
                text);
        rc_set_key(*out, name, is_number ? cJSON_CreateNumber(number) : cJSON_CreateString(value));
    }
    return RC_OK;
}

/* Steps through the parameters or generics of the top. Starts as {0}. */
typedef struct parameter {
    char name[RC_NAME_SIZE];
    double value; /* 0 unless it is a plain number */
    size_t next;
    bool declaring;
} parameter;

static bool next_generic(const rc_vhdl_design *design, parameter *p)
{
    if (p->next == design->generics.count)
        return false;
    const rc_vhdl_generic *generic = &design->generics.items[p->next++];
    snprintf(p->name, sizeof p->name, "%s", generic->name);
    p->value = (double)generic->value;
    return true;
}

static void read_declaration(const rc_design *design, const rc_token *declaration, parameter *p)
{
    snprintf(p->name, sizeof p->name, "%.*s", (int)declaration->length, declaration->text);
    rc_text value = {""};
    for (const rc_token *token = declaration + 2;
         token < declaration + 6 && !rc_token_is_any(token, ", ; ) endmodule"); token++)
        rc_text_append(&value, "%.*s", (int)token->length, token->text);
    const cJSON *given = rc_json_get(design->bench.parameters, p->name);
    p->value = cJSON_GetNumberValue(given);
    if (!given && !read_number(value.text, &p->value))
        p->value = 0;
}

static bool next_parameter(const rc_design *design, parameter *p)
{
    if (design->build.vhdl)
        return next_generic(design->build.vhdl, p);
    const rc_module *top = rc_outline_find_module(&design->outline, design->bench.top);
    while (top && top->first + p->next + 3 < top->last) {
        const rc_token *token = &design->outline.text.tokens.items[top->first + p->next++];
        p->declaring = rc_token_is_any(token, "parameter localparam #") ||
                       (p->declaring && !rc_token_is_any(token, "; input output"));
        if (p->declaring && token->kind == RC_TOKEN_WORD && rc_token_is(token + 1, "=")) {
            read_declaration(design, token, p);
            return true;
        }
    }
    return false;
}

/* 0 unless it could be the side of a picture. */
static int side_of(const parameter *p, char name[RC_NAME_SIZE])
{
    memcpy(name, p->name, RC_NAME_SIZE);
    return p->value >= 1 && p->value <= RC_MAX_IMAGE_SIDE ? (int)p->value : 0;
}

/* A width alone is more often that of a bus, so only a pair of names counts. */
static bool find_width_beside(const rc_design *design, const char *height, parameter *out)
{
    static const char *const PAIRS[][2] = {{"height", "width"},
                                           {"rows", "cols"},
                                           {"rows", "columns"},
                                           {"vres", "hres"},
                                           {"vsize", "hsize"},
                                           {"ysize", "xsize"},
                                           {"yres", "xres"},
                                           {"v_res", "h_res"},
                                           {"v_size", "h_size"},
                                           {"y_size", "x_size"},
                                           {"size_y", "size_x"},
                                           {"y_res", "x_res"},
                                           {"res_y", "res_x"},
                                           {"v_active", "h_active"},
                                           {"vdisp", "hdisp"},
                                           {"v_disp", "h_disp"},
                                           {"h", "w"}};
    for (size_t i = 0; i < RC_COUNT(PAIRS) && !rc_name_has_word(height, NOT_PICTURES); i++) {
        const char *at = strcasestr(height, PAIRS[i][0]);
        if (!PAIRS[i][0][1])
            at = rc_name_has_word(height, "h ") ? height + strlen(height) - 1 : NULL;
        if (!at)
            continue;
        char width[2 * RC_NAME_SIZE];
        snprintf(width, sizeof width, "%.*s%s%s", (int)(at - height), height, PAIRS[i][1],
                 at + strlen(PAIRS[i][0]));
        for (*out = (parameter){0}; next_parameter(design, out);)
            if (strcasecmp(out->name, width) == 0)
                return true;
    }
    return false;
}

rc_stated_size rc_size_from_parameters(const rc_design *design)
{
    rc_stated_size found;
    if (design->bench.dump)
        return (rc_stated_size){0};
    for (parameter height = {0}, width; next_parameter(design, &height);) {
        found.size[1] = side_of(&height, found.names[1]);
        const bool is_pair = found.size[1] && find_width_beside(design, height.name, &width);
        found.size[0] = is_pair ? side_of(&width, found.names[0]) : 0;
        if (found.size[0] && rc_image_check_size(found.size[0], found.size[1], &(rc_error){""}) == RC_OK)
            return found;
    }
    return (rc_stated_size){0};
}
