#include "core/scene/level/grid.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scene/tiled/format.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_CSV_TILE = (1 << 24) - 1 };

bool rc_grid_can_fill(const rc_grid *grid, int x, int z)
{
    static const int SIDES[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    int arcs = 0;
    for (int i = 0; i < 4; i++) {
        const int *a = SIDES[i], *b = SIDES[i + 1];
        arcs += rc_grid_is_air(grid, x + a[0], z + a[1]) &&
                !(rc_grid_is_air(grid, x + b[0], z + b[1]) &&
                  rc_grid_is_air(grid, x + a[0] + b[0], z + a[1] + b[1]));
    }
    return arcs <= 1;
}

static rc_status read_row(const rc_json *file, const cJSON *row, int width, uint8_t *cells, rc_error *err)
{
    const char *text = row->valuestring;
    int x = 0;
    for (; text[x]; x++) {
        const int type = text[x] == '.' ? 0 : rc_hex_digit(text[x]);
        if (type < 0)
            return rc_bad_json(err, file, row, "character %d is not a cell; write a hex digit, or . for air",
                               x + 1);
        if (x < width)
            cells[x] = (uint8_t)type;
    }
    if (x != width)
        return rc_bad_json(err, file, row, "this row has %d cells but the first has %d; make them one length",
                           x, width);
    return RC_OK;
}

rc_status rc_grid_from_rows(rc_arena *arena, const rc_json *file, const cJSON *rows, rc_grid *out,
                            rc_error *err)
{
    const size_t width = strlen(rows->child->valuestring);
    if (width < 1 || width > RC_MAX_GRID_SIDE)
        return rc_bad_json(err, file, rows->child, "a row has 1 to %d cells (the limit), not %zu",
                           RC_MAX_GRID_SIDE, width);
    *out = (rc_grid){(int)width, cJSON_GetArraySize(rows), NULL};
    RC_NEW(arena, out->cells, out->width * out->depth, err);
    uint8_t *cells = out->cells;
    for (const cJSON *row = rows->child; row; row = row->next, cells += width)
        RC_TRY(read_row(file, row, out->width, cells, err));
    return RC_OK;
}

/* Gathers the numbers of a level file into rows. */
typedef struct reader {
    const char *path, *text, *at;
    rc_grid grid;   /* `width` is 0 until the first row ends */
    uint32_t *gids; /* of Tiled's export, in place of the cells */
    bool sized;     /* "size" is given, so a line need not be a row */
    bool sparse;    /* an @ address was met; cells that it skips are air */
    int next;       /* the index of the next cell */
    int cells_in_line;
    rc_error *err;
} reader;

#define bad_cell(r, ...) rc_bad_text((r)->err, (r)->path, (r)->text, (r)->at, __VA_ARGS__)

static rc_status add_cell(reader *r, int64_t type)
{
    if (r->sized && r->next >= r->grid.width * r->grid.depth)
        return bad_cell(r, "more cells than the %dx%d of \"size\"", r->grid.width, r->grid.depth);
    if (!r->sized && (r->cells_in_line == RC_MAX_GRID_SIDE || r->grid.depth == RC_MAX_GRID_SIDE))
        return bad_cell(r, "the level is past the limit of %d cells a side", RC_MAX_GRID_SIDE);
    if (r->gids)
        r->gids[r->next++] = (uint32_t)type;
    else
        r->grid.cells[r->next++] = (uint8_t)type;
    r->cells_in_line++;
    return RC_OK;
}

static rc_status end_line(reader *r)
{
    if (!r->sized && r->cells_in_line > 0) {
        if (r->grid.depth++ == 0)
            r->grid.width = r->cells_in_line;
        if (r->cells_in_line != r->grid.width)
            return bad_cell(
                r, "this row has %d cells but the first has %d; make them one length, or give \"size\"",
                r->cells_in_line, r->grid.width);
    }
    r->cells_in_line = 0;
    return RC_OK;
}

/* Reads hex digits, with Verilog's underscores. Returns -1 unless they fill the whole token. */
static int64_t scan_hex(const char **cursor)
{
    int64_t value = -1;
    const char *at = *cursor;
    for (; rc_hex_digit(*at) >= 0 || (*at == '_' && value >= 0); at++)
        if (*at != '_')
            value = RC_MIN(RC_MAX(value, 0) * 16 + rc_hex_digit(*at), INT32_MAX);
    *cursor = at;
    return !*at || isspace((unsigned char)*at) || *at == '/' ? value : -1;
}

static int shown_length(const reader *r)
{
    return (int)RC_MIN(strcspn(r->at, " \t\r\n"), 40);
}

static rc_status read_hex_word(reader *r)
{
    const bool address = *r->at == '@';
    const char *end = r->at + address;
    const int64_t value = scan_hex(&end);
    if (value < 0)
        return bad_cell(
            r, "\"%.*s\" is not a hex number; a $readmemh level has hex cells with white space between",
            shown_length(r), r->at);
    if (address && r->sized) {
        r->next = (int)value;
        r->sparse = true;
    } else if (address && value != r->next) {
        return bad_cell(r, "this address skips or repeats cells, so the rows cannot be told; give \"size\"");
    } else if (!address && value >= RC_CELL_TYPES) {
        return bad_cell(r, "\"%.*s\" is past the last cell type, ff; put white space between cells",
                        shown_length(r), r->at);
    } else if (!address) {
        RC_TRY(add_cell(r, value));
    }
    r->at = end;
    return RC_OK;
}

static rc_status skip_block_comment(reader *r)
{
    /* AddressSanitizer's strstr() measures all the rest of the text at each call. */
    const char *end = r->at + 2;
    while (*end && (end[0] != '*' || end[1] != '/'))
        end++;
    if (!*end)
        return bad_cell(r, "this comment is never closed");
    if (memchr(r->at, '\n', (size_t)(end - r->at)))
        RC_TRY(end_line(r));
    r->at = end + 2;
    return RC_OK;
}

static rc_status read_hex(reader *r)
{
    while (*r->at) {
        if (*r->at == '\n' || *r->at == '\r')
            RC_TRY(end_line(r));
        if (isspace((unsigned char)*r->at))
            r->at++;
        else if (r->at[0] == '/' && r->at[1] == '/')
            r->at += strcspn(r->at, "\r\n");
        else
            RC_TRY(r->at[0] == '/' && r->at[1] == '*' ? skip_block_comment(r) : read_hex_word(r));
    }
    return end_line(r);
}

/* Tiled writes -1 for no tile, and otherwise the tile's ID under its flips, as a signed 32-bit number. */
static bool is_exported_tile(double number)
{
    return number == -1 || (number >= INT32_MIN && number <= UINT32_MAX &&
                            ((int64_t)number & RC_GID_TILE_MASK) < MAX_CSV_TILE);
}

/* Spreadsheets quote numbers, pad them, and write 1 as 1.0, or as 1,0 where that comma does not separate.
 * NumPy writes 1.0e+00. */
static rc_status read_csv_number(reader *r, char separator)
{
    const char stops[] = {separator, '\r', '\n', 0}, *start = r->at + (*r->at == '"');
    char *end;
    const double type = strtod(start, &end);
    const bool number = isdigit((unsigned char)start[r->gids && *start == '-']) && type == floor(type) &&
                        (r->gids ? is_exported_tile(type) : type < RC_CELL_TYPES);
    if (*end == ',' && (separator != ',' || *r->at == '"'))
        end += 1 + strspn(end + 1, "0");
    end += *r->at == '"' && *end == '"';
    end += strspn(end, separator == '\t' ? " " : " \t");
    if (r->gids && (!number || !strchr(stops, *end)))
        return bad_cell(r,
                        "\"%.*s\" is not a tile; a CSV with a negative number is Tiled's export, which has "
                        "only -1 and tile IDs",
                        (int)RC_MIN(strcspn(r->at, stops), 40), r->at);
    if (!number || !strchr(stops, *end))
        return bad_cell(
            r, "\"%.*s\" is not a cell type; a CSV level has only numbers from 0 to %d, and no header",
            (int)RC_MIN(strcspn(r->at, stops), 40), r->at, RC_CELL_TYPES - 1);
    RC_TRY(add_cell(r, (int64_t)type + (r->gids != NULL)));
    r->at = end;
    return RC_OK;
}

/* Guesses the separator. A comma is the last choice, because files that use semicolons or tabs may have
 * decimal commas. A tab at the end of a line is only padding. */
static char csv_separator(const char *text)
{
    if (strchr(text, ';'))
        return ';';
    for (const char *tab = strchr(text, '\t'); tab; tab = strchr(tab + 1, '\t'))
        if (!isspace((unsigned char)tab[1]) && tab[1])
            return '\t';
    return ',';
}

/* Rows of another length than "size" says would shear the level. One line may hold all the cells. */
static rc_status end_csv_line(reader *r)
{
    if (r->sized && r->cells_in_line > 1 && r->cells_in_line % r->grid.width != 0)
        return bad_cell(r, "this row has %d cells but \"size\" says %d columns", r->cells_in_line,
                        r->grid.width);
    return end_line(r);
}

/* Nearly every cell is a separator and a few digits. strtod() would take seconds over a large level. */
static rc_status read_cells_fast(reader *r, char separator)
{
    while (*r->at == separator) {
        const char *digits = r->at + 1 + (r->at[1] == ' '), *end = digits;
        int type = 0;
        for (; *end >= '0' && *end <= '9' && type < RC_CELL_TYPES; end++)
            type = 10 * type + *end - '0';
        if (end == digits || type >= RC_CELL_TYPES || *end != separator)
            break;
        r->at = digits;
        RC_TRY(add_cell(r, type + (r->gids != NULL)));
        r->at = end;
    }
    return RC_OK;
}

static rc_status read_csv(reader *r)
{
    char separator = csv_separator(r->at);
    const char *hint = r->at + (*r->at == '"');
    if (strncasecmp(hint, "sep=", 4) == 0) { /* Excel's own first line */
        if (hint[4] == '|')
            separator = '|';
        r->at += strcspn(r->at, "\r\n");
    }
    while (*r->at) {
        /* Separators with nothing after them pad a row, or are an empty one. */
        const char *content = r->at + strspn(r->at, " ,;|\t");
        if (strchr("\r\n", *content)) {
            r->at = content;
            RC_TRY(end_csv_line(r));
            r->at += *content != 0;
            continue;
        }
        r->at += r->cells_in_line > 0; /* the separator */
        r->at += strspn(r->at, " ");
        if (r->at != content)
            return bad_cell(r, "an empty cell; write %d for air", r->gids ? -1 : 0);
        RC_TRY(read_csv_number(r, separator));
        RC_TRY(read_cells_fast(r, separator));
    }
    return end_csv_line(r);
}

static bool has_negative_number(const char *text)
{
    for (const char *minus = strchr(text, '-'); minus; minus = strchr(minus + 1, '-'))
        if ((minus == text || !isalnum((unsigned char)minus[-1])) && minus[1] >= '1' && minus[1] <= '9')
            return true;
    return false;
}

bool rc_grid_file_is_csv(const char *path)
{
    return rc_path_ends_with(path, ".csv") || rc_path_ends_with(path, ".tsv");
}

rc_status rc_grid_from_file(rc_arena *arena, const char *path, const int size[2], rc_grid *out,
                            uint32_t **gids, rc_error *err)
{
    reader r = {.path = path, .grid = {size[0], size[1], NULL}, .sized = size[0] > 0, .err = err};
    RC_TRY(rc_file_read_text(arena, path, RC_MAX_LEVEL_FILE, &r.text, err));
    r.at = r.text;
    const size_t room = r.sized ? (size_t)size[0] * (size_t)size[1] : strlen(r.text);
    RC_NEW(arena, r.grid.cells, room, err);
    if (rc_grid_file_is_csv(path) && has_negative_number(r.text))
        RC_NEW(arena, r.gids, RC_MIN(room, (size_t)RC_MAX_GRID_SIDE * RC_MAX_GRID_SIDE), err);
    *gids = r.gids;
    RC_TRY(rc_grid_file_is_csv(path) ? read_csv(&r) : read_hex(&r));
    if (r.next == 0 && !r.sparse)
        return rc_bad_input(err, "%s: the file has no cells", path);
    if (r.sized && !r.sparse && r.next != size[0] * size[1])
        return rc_bad_input(err, "%s: has %d cells, but a \"size\" of %dx%d needs %d", path, r.next, size[0],
                            size[1], size[0] * size[1]);
    *out = r.grid;
    return RC_OK;
}
