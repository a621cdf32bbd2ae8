/* What the C tests share. A test starts in an empty folder, with the checkout in $ROOT. */
#ifndef RC_TESTS_SUPPORT_H
#define RC_TESTS_SUPPORT_H

#include "core/base/numbers.h"
#include "core/render/renderer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Everything that a test allocates goes here; release() frees it. */
extern rc_arena arena;
extern rc_error err;

void release(void);
__attribute__((noreturn)) void give_up(const char *format, ...) RC_PRINTF(1);

#define MUST(call) ((call) == RC_OK ? (void)0 : give_up("%s: %s", #call, err.message))

const char *text_of(const char *format, ...) RC_PRINTF(1);
void write_text(const char *path, const char *text);
/* In scene text, ' stands for ". The scene is saved as scene.json. */
const rc_scene *scene_of(const char *text);
const rc_scene *scene_at(const char *path);
rc_pose pose_at(const rc_scene *scene, int frame);
rc_frame_state state_at(const rc_scene *scene, int frame);
rc_image draw(const rc_scene *scene, int frame);
/* Fails unless every instruction set that this processor has draws the frame as the reference does. Returns
 * it. */
rc_image draw_with_every_isa(const rc_scene *scene, int frame);
long count_differences(const rc_image *a, const rc_image *b, int tolerance);
long count_pixels_of(const rc_image *picture, rc_color color);
bool colors_agree(rc_color a, rc_color b, int tolerance);

void seed_random(uint64_t seed);
uint32_t random_bits(void);
/* Any magnitude is as likely as any other. */
uint32_t random_magnitude(void);
int random_int(int low, int high);
double random_real(double low, double high);

#endif
