#include "core/capture/signal/signal.h"

#include "core/capture/signal/expression.h"

rc_status rc_signal_read(const rc_json *file, const cJSON *object, const char *name, int max_width,
                         rc_signal *out, rc_error *err)
{
    *out = (rc_signal){name, rc_json_get(object, name), .max_width = max_width};
    if (out->expression)
        RC_TRY_AT(file, out->expression, err, rc_expression_check_syntax(out->expression->valuestring, err));
    return RC_OK;
}
