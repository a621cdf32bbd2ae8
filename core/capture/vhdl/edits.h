/* GHDL compiles copies of the sources. They are edited token by token, so each line keeps its number. */
#ifndef RC_CAPTURE_VHDL_EDITS_H
#define RC_CAPTURE_VHDL_EDITS_H

#include "core/capture/vhdl/outline.h"

#include <stdio.h>

/* Of the files that name none. `work` cannot be used, as that is always the library of the file it is in. */
#define RC_VHDL_LIBRARY "rc_work"

/* Makes a library that no file belongs to another name for RC_VHDL_LIBRARY. A `use` of a package that is not
 * there, such as a vendor's components, is dropped, and `dropped` gets its name. */
rc_status rc_vhdl_merge_libraries(rc_arena *arena, const rc_vhdl_outline *outline, rc_strings *dropped,
                                  rc_error *err);
/* Quartus takes `label : work.name port map ...` without the word `entity`, so this adds it. */
void rc_vhdl_mark_entity_instances(const rc_vhdl_outline *outline);
/* Empties the architectures of that entity, or drops its instances if no source has one. False if nothing
 * instantiates it. */
bool rc_vhdl_make_stub(const rc_vhdl_outline *outline, const char *module);
/* The modules that the entity `top` instantiates at any depth, and that are neither in a source nor among
 * `stubs`. */
rc_status rc_vhdl_missing_modules(rc_arena *arena, const rc_vhdl_outline *outline, const char *top,
                                  const rc_strings *stubs, rc_strings *out, rc_error *err);
/* Puts text, which has no line break, after a token. */
rc_status rc_vhdl_append(rc_arena *arena, rc_vhdl_token *token, const char *text, rc_error *err);

/* Writes the edited tokens up to `end` on one line. */
void rc_vhdl_write_tokens(FILE *file, const rc_vhdl_token *first, const rc_vhdl_token *end);
/* An rc_file_filler whose content is an rc_vhdl_file. */
rc_status rc_vhdl_write_copy(FILE *file, const void *content, rc_error *err);

#endif
