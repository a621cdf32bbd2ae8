# The tests and the linters. ONLY=PATTERN picks tests by name.

TEST_SOURCES := $(sort $(shell find tests -name 'test_*.c'))
TEST_SUPPORT := $(sort $(filter-out $(TEST_SOURCES),$(wildcard tests/support/*.c tests/oracle/*.c)))
TEST_PROGRAMS = $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(TEST_SOURCES) $(TEST_SUPPORT))

C_FILES = $(shell find cli core scenes tests -name '*.[ch]')
SHELL_FILES = .ci/run .ci/packages $(shell find cli docs hdl tests -name '*.sh')
TIDY_STAMPS = $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: test test-full test-programs lint format
.SECONDARY: $(TEST_OBJECTS)

test-programs: $(BUILD)/rendercli $(TEST_PROGRAMS)

test: test-programs
	@tests/run.sh $(BUILD) quick '$(ONLY)'

test-full: test-programs
	@tests/run.sh $(BUILD) full '$(ONLY)'

$(TEST_OBJECTS): WARNINGS = -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers

$(TEST_PROGRAMS): %: %.o $(TEST_SUPPORT:%.c=$(BUILD)/%.o) $(BUILD)/librendercli.a
	@.ci/packages require cmocka
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(shell pkg-config --libs cmocka)

lint: $(TIDY_STAMPS)
	clang-format --dry-run -Werror $(C_FILES)
	shellcheck -x $(SHELL_FILES)
	@$(CC) $(BASE_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(CORE_SOURCES) $(CLI_SOURCES)
	@$(foreach level,$(LEVELS),$(CC) $(BASE_FLAGS) $(WARNINGS) $(call level_flags,$(level)) -Werror -fsyntax-only $(LANE_SOURCES) &&) true

$(BUILD)/tidy/%.ok: %.c $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@echo "tidy $<"
	@clang-tidy --quiet $< -- $(BASE_FLAGS) $(if $(filter %_lanes.c,$<),$(call level_flags,$(firstword $(LEVELS)))) \
		>$@.log 2>&1 || { cat $@.log; false; }
	@touch $@

format:
	clang-format -i $(C_FILES)

-include $(TEST_OBJECTS:.o=.d)
