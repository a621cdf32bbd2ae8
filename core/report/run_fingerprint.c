#include "core/report/run_fingerprint.h"

#include "core/base/path.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void rc_run_fingerprint_add_text(cJSON *fingerprint, const char *key, const char *format, ...)
{
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cJSON_AddStringToObject(fingerprint, key, text);
}

void rc_run_fingerprint_add(cJSON *fingerprint, const char *key, const rc_checksum *checksum)
{
    if (checksum)
        rc_run_fingerprint_add_text(fingerprint, key, "%016" PRIx64 "%016" PRIx64, checksum->high,
                                    checksum->low);
    else
        cJSON_AddNullToObject(fingerprint, key);
}

void rc_checksum_add_named_file(rc_checksum *checksum, const char *path)
{
    rc_checksum_add(checksum, rc_path_name(path), strlen(rc_path_name(path)));
    rc_file_add_to_checksum(path, checksum);
}
