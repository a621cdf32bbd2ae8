#include "core/engine/columns/filtered.h"

#include "core/image/sample.h"

void rc_filtered_walls_draw(const rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view,
                            const rc_image *target)
{
    for (int x = 0; x < strip->width; x++) {
        const rc_column *column = &strip->columns[x];
        const rc_surface *wall = &surfaces->walls[column->x_face][column->type];
        for (int y = strip->tops[x]; wall->filtered && y < strip->bottoms[x]; y++) {
            const int64_t row = view->first_row + y * RC_ROW_ONE;
            const int64_t v = ((int64_t)view->eye_drop << 16) + row * column->step;
            const rc_color color =
                rc_sample_bilinear(wall->filtered, (int64_t)column->along << 8, v >> 8, true);
            rc_pixel_store(
                rc_image_at(target, strip->left + x, y),
                rc_color_quantize(wall->side_shaded ? rc_color_halved(color) : color, surfaces->color_bits),
                3);
        }
    }
}
