# The linters. A check that passes leaves a stamp, and runs again only when something that it read has changed: the
# file, what the file includes, or the tool's version, flags or configuration.

LINT = $(BUILD)/lint
C_FILES := $(sort $(shell find cli core scenes tests -name '*.[ch]'))
SHELL_FILES := $(sort $(wildcard .ci/*) $(shell find cli docs hdl tests -name '*.sh'))
PAGE_FILES := $(sort $(wildcard core/report/page/*.js)) tests/report/browser.d.ts
PLAIN_HEADERS := $(filter-out %simd.h core/base/simd/%,$(filter core/%.h,$(C_FILES)))

SHELL_STAMPS = $(SHELL_FILES:%=$(LINT)/shell/%.ok)
WARNING_STAMPS = $(patsubst %.c,$(LINT)/warnings/%.ok,$(CORE_SOURCES) $(CLI_SOURCES)) \
	$(foreach isa,$(ISAS),$(SIMD_SOURCES:%.c=$(LINT)/warnings/%.$(isa).ok))
TIDY_STAMPS = $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: lint lint-format lint-includes lint-cycles lint-headers lint-shell lint-warnings lint-tidy lint-page lint-workflows format always

lint: lint-includes lint-cycles lint-headers lint-format lint-warnings lint-tidy lint-shell lint-page

lint-format: $(LINT)/format.ok
lint-shell: $(SHELL_STAMPS)
lint-warnings: $(WARNING_STAMPS)
lint-tidy: $(TIDY_STAMPS)
lint-page: $(LINT)/page.ok

# A stamp is dated from the start of its check, so that an edit made meanwhile is checked next time.
begin_check = mkdir -p $(@D) && rm -f $@ && touch $@.begun
end_check = mv $@.begun $@

# Each is rewritten only when what SETTINGS_* prints has changed.
$(patsubst %,$(LINT)/%.settings,format shell warnings tidy hdl page): $(LINT)/%.settings: always
	@mkdir -p $(@D)
	@{ $(SETTINGS_$*); cksum tests/lint.mk; } >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

configuration = find . -maxdepth 1 -name $(1) -exec cksum {} +; find cli core docs hdl scenes tests -name $(1) -exec cksum {} +
COMPILER_SETTINGS = echo '$(BASE_FLAGS) $(WARNINGS) $(foreach isa,$(ISAS),$(FLAGS_$(isa)))'; pkg-config --modversion $(PACKAGES)
SETTINGS_format = clang-format --version; $(call configuration,.clang-format); echo $(C_FILES)
SETTINGS_shell = shellcheck --version; $(call configuration,.shellcheckrc)
SETTINGS_warnings = $(CC) --version; $(COMPILER_SETTINGS)
SETTINGS_tidy = clang-tidy --version; $(call configuration,.clang-tidy); $(COMPILER_SETTINGS); echo $(TIDY_NODES)
SETTINGS_page = tsc --version; echo $(PAGE_FILES)

# clang-format takes longer to start than to check a file, so one run has all the changed ones.
$(LINT)/format.ok: $(C_FILES) $(LINT)/format.settings
	@$(begin_check) && clang-format --dry-run -Werror $(if $(filter %.settings,$?),$(C_FILES),$?) && $(end_check)

# The scripts that a script sources, directly or not.
sourced = $(foreach script,$(sort $(shell sed -nE 's,^ *(. shellcheck source=|source "\$$ROOT/)([^" ]+).*,\2,p' $(1))),\
	$(script) $(call sourced,$(script)))

$(LINT)/shell/%.ok: % $(LINT)/shell.settings
	@$(begin_check) && shellcheck -x $<
	@printf '%s\n' $(foreach script,$(call sourced,$<),'$@: $(script)' '$(script):') >$(@:.ok=.d)
	@$(end_check)

check_warnings = $(begin_check) && \
	$(CC) $(BASE_FLAGS) $(WARNINGS) $(1) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $(@:.ok=.d) $< && $(end_check)

$(LINT)/warnings/%.ok: %.c $(LINT)/warnings.settings
	@$(call check_warnings)

define isa_warnings_rule
$(LINT)/warnings/%.$(1).ok: %.c $(LINT)/warnings.settings
	@$$(call check_warnings,$(call isa_flags,$(1)))
endef
$(foreach isa,$(ISAS),$(eval $(call isa_warnings_rule,$(isa))))

# How far the analyzer explores each function. Its own default, 225000, takes four times as long.
TIDY_NODES ?= 25000

tidy_flags = $(BASE_FLAGS) $(if $(filter cli/% core/%,$<),$(WARNINGS)) \
	$(if $(filter %_simd.c,$<),$(call isa_flags,$(firstword $(ISAS))))

$(BUILD)/tidy/%.ok: %.c $(LINT)/tidy.settings
	@$(begin_check)
	@echo "tidy $<"
	@clang-tidy --quiet $< -- $(tidy_flags) -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES) >$@.log 2>&1 || \
		{ cat $@.log; false; }
	@$(CC) $(tidy_flags) -MM -MP -MT $@ -MF $(@:.ok=.d) $< && $(end_check)

# The JSDoc types of the HTML page's scripts.
$(LINT)/page.ok: $(PAGE_FILES) $(LINT)/page.settings
	@$(begin_check) && tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2022 \
		--lib es2022,dom,dom.iterable --typeRoots core/report/page $(PAGE_FILES) && $(end_check)

lint-includes:
	@.ci/includes

lint-cycles:
	@.ci/cycles

# Two headers that give one name to different things cannot be included together.
lint-headers:
	@printf '#include "%s"\n' $(PLAIN_HEADERS) | $(CC) $(BASE_FLAGS) $(WARNINGS) -Werror -fsyntax-only -x c -

# Not part of `lint`, as Debian has no actionlint. ACTIONLINT may name one; otherwise micromamba installs conda-forge's.
ACTIONLINT ?= $(BUILD)/actionlint/bin/actionlint

$(BUILD)/actionlint/bin/actionlint:
	micromamba create -q -y -p $(abspath $(BUILD))/actionlint -c conda-forge actionlint

lint-workflows: $(filter $(BUILD)/%,$(ACTIONLINT))
	$(ACTIONLINT) $(wildcard .github/workflows/*.yml docs/recipes/*.yml)

format:
	clang-format -i $(C_FILES)

-include $(wildcard $(patsubst %.ok,%.d,$(SHELL_STAMPS) $(WARNING_STAMPS) $(TIDY_STAMPS)))
