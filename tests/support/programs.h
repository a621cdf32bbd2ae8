/* Running programs from a C test. */
#ifndef RC_TESTS_PROGRAMS_H
#define RC_TESTS_PROGRAMS_H

#include "tests/support/support.h"

typedef struct outcome {
    int status;
    const char *output; /* standard output and standard error */
} outcome;

outcome run_arguments(const char *const *arguments);
#define RUN(...) run_arguments((const char *[]){__VA_ARGS__, NULL})
/* Fails the test, showing the output, unless the status is the wanted one. Returns the output. */
const char *expect(int status, outcome ran);
bool is_full_run(void);

#endif
