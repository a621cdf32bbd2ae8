# The tests. ONLY=PATTERN picks tests by name, and SKIP=PATTERN leaves some out.

TEST_SOURCES := $(sort $(shell find tests -name 'test_*.c'))
TEST_SUPPORT := $(sort $(filter-out $(TEST_SOURCES),$(wildcard tests/support/*.c tests/oracle/*.c)))
TEST_PROGRAMS = $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(TEST_SOURCES) $(TEST_SUPPORT))

.PHONY: test test-full test-address test-threads coverage test-programs nightly
.SECONDARY: $(TEST_OBJECTS)

test-programs: $(BUILD)/rendercli $(TEST_PROGRAMS)

test: test-programs
	@tests/run.sh $(BUILD) quick '$(ONLY)' '$(SKIP)'

test-full: test-programs
	@tests/run.sh $(BUILD) full '$(ONLY)' '$(SKIP)'

# These tests spend their time in other programs, so another build of ours has little to add.
SIMULATOR_BOUND = tests/hdl/(test_math|.*_random|.*(faults_i[ns]|twins|test_pins|standard_timing|classic_scene|whole_walk))
ELSEWHERE = tests/(everywhere|install)/|tests/report/test_page|of_the_pages_work|page_on_your_design|$(SIMULATOR_BOUND)
THREADED = tests/examples/test_golden|tests/batches/|tests/cli/test_(output|diff|suite)
# -O0 compiles three times as fast, which pays when few tests run.
SANITIZER_LEVEL ?= -O1
SANITIZER_FLAGS = $(SANITIZER_LEVEL) -gline-tables-only -fno-sanitize-recover=all
# All builds share what Verilator has compiled.
export TEST_CACHE ?= $(abspath $(BUILD))/cache

test-address:
	@$(MAKE) -s BUILD=$(BUILD)/address CC=clang CFLAGS='$(SANITIZER_FLAGS) -fsanitize=address,undefined' test-programs
	@tests/sanitized.sh $(BUILD)/address quick '$(ONLY)' '$(ELSEWHERE)'

test-threads:
	@$(MAKE) -s BUILD=$(BUILD)/threads CC=clang CFLAGS='$(SANITIZER_FLAGS) -fsanitize=thread' $(BUILD)/threads/rendercli
	@tests/sanitized.sh $(BUILD)/threads quick '$(or $(ONLY),$(THREADED))' '$(ELSEWHERE)'

# A limit on the size of files would cut gcov's own files short.
FULL_DISK = failed_writes_leave|whole_or_absent|a_full_disk|a_full_scratch|no_earlier_success

coverage:
	@$(MAKE) -s BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O1 --coverage' test-programs
	@find $(BUILD)/coverage -name '*.gcda' -delete
	@tests/run.sh $(BUILD)/coverage quick '$(ONLY)' '$(ELSEWHERE)|$(FULL_DISK)'
	@tests/coverage.sh $(BUILD)/coverage

$(TEST_OBJECTS): WARNINGS = -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers

$(TEST_PROGRAMS): %: %.o $(TEST_SUPPORT:%.c=$(BUILD)/%.o) $(BUILD)/librendercli.a
	@.ci/packages require cmocka
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(shell pkg-config --libs cmocka)

# What .ci/run leaves out for its time. Every part runs, whichever fail.
NIGHTLY = lint-workflows test-full test-address test-threads coverage synth fuzz

nightly:
	@failed=; for goal in $(NIGHTLY); do echo "== make $$goal"; $(MAKE) $$goal || failed="$$failed $$goal"; done; \
		[ -z "$$failed" ] || { echo "failed:$$failed"; false; }

include tests/lint.mk
-include $(TEST_OBJECTS:.o=.d)
