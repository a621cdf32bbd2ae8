# make            build/rendercli
# make setup      install what is missing; nothing else installs anything
# make demo       render an example into out/
# make test       the tests; test-full adds the slow ones
#                 test-address and test-threads run them under the sanitizers, and coverage under gcov
# make lint       formatter and linters; `make format` applies the formatter
# make synth      the HDL cores through Yosys and nextpnr
# make bench      speed beside the peers
# make install    into PREFIX (/usr/local), under DESTDIR; also uninstall
# make dist       a source tarball in build/; `make deb` a Debian package
# make docs       rewrite the generated pages in docs/

BUILD ?= build
CFLAGS ?= -O3 -g1
ISAL ?= $(shell pkg-config --exists libisal 2>/dev/null && echo yes)

PACKAGES = libpng libcjson stb zlib expat $(if $(filter yes,$(ISAL)),libisal)
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Fused multiply-add would make tables and poses differ between CPUs.
BASE_FLAGS = -std=c11 -D_GNU_SOURCE -I. -pthread -ffp-contract=off $(if $(filter yes,$(ISAL)),-DRC_HAVE_ISAL) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) libxxhash 2>/dev/null))
LIBS = $(shell pkg-config --libs $(PACKAGES)) -lm -pthread

# Each *_simd.c is compiled once for each instruction set; core/base/cpu.c picks one at run time.
MACHINE := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))
ISAS = $(if $(filter x86_64,$(MACHINE)),avx2 avx512,$(if $(filter aarch64 arm64,$(MACHINE)),neon))
FLAGS_avx2 = -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt
FLAGS_avx512 = $(FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512cd
isa_flags = -DRC_ISA_$(1) $(FLAGS_$(1))

SIMD_SOURCES := $(sort $(shell find core -name '*_simd.c'))
CORE_SOURCES := $(filter-out $(SIMD_SOURCES),$(sort $(shell find core -name '*.c')))
CLI_SOURCES := $(wildcard cli/*.c)
CORE_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(if $(filter yes,$(ISAL)),,core/imageio/png/deflate.c core/imageio/png/inflate.c),$(CORE_SOURCES))) \
	$(foreach isa,$(ISAS),$(SIMD_SOURCES:%.c=$(BUILD)/%.$(isa).o)) $(BUILD)/embedded.o
EMBEDDED := $(sort $(filter-out hdl/synth/%,$(wildcard hdl/*/*.sv hdl/*/README.md scenes/starter/*.* core/report/page/* core/capture/simulator/*.[ch]pp core/capture/simulator/*.mk core/capture/simulator/*.vhd)))
CLI_OBJECTS = $(CLI_SOURCES:%.c=$(BUILD)/%.o)

# `make setup test` must finish the one before it starts the other, also under -j.
AFTER_SETUP = $(filter setup,$(MAKECMDGOALS))

.PHONY: all setup libraries demo docs clean
.DELETE_ON_ERROR:

ifneq ($(and $(AFTER_SETUP),$(filter-out setup,$(MAKECMDGOALS))),)

# A second make sees the libraries that setup has just installed.
.PHONY: $(MAKECMDGOALS) after-setup
$(filter-out setup,$(MAKECMDGOALS)): after-setup
	@:
after-setup: setup
	@$(MAKE) --no-print-directory $(filter-out setup,$(MAKECMDGOALS))

else

all: $(BUILD)/rendercli

libraries:
	@.ci/packages require $(PACKAGES) libxxhash

$(BUILD)/rendercli: $(CLI_OBJECTS) $(BUILD)/librendercli.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/librendercli.a: $(CORE_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(BASE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

define isa_rule
$(BUILD)/%.$(1).o: %.c $(BUILD)/flags
	@mkdir -p $$(@D)
	@echo "cc $$< for $(1)"
	@$$(CC) $$(BASE_FLAGS) $$(WARNINGS) $(call isa_flags,$(1)) $$(CPPFLAGS) $$(CFLAGS) -MMD -MP -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call isa_rule,$(isa))))

$(BUILD)/embedded.o: $(EMBEDDED) hdl/embed.sh $(BUILD)/flags
	@hdl/embed.sh $(EMBEDDED) >$(BUILD)/embedded.c
	@$(CC) $(BASE_FLAGS) $(CFLAGS) -c -o $@ $(BUILD)/embedded.c

# Rewritten only when the flags change, which then rebuilds everything.
$(BUILD)/flags: libraries
	@mkdir -p $(@D)
	@echo '$(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS)' | cmp -s - $@ || echo '$(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS)' >$@

demo: $(BUILD)/rendercli
	$(BUILD)/rendercli scenes/castle.json -o out/

docs: $(BUILD)/rendercli
	$(BUILD)/rendercli schema reference >docs/reference/keys.md
	for schema in docs/schema/*.json; do $(BUILD)/rendercli schema "$$(basename "$$schema" .json)" >"$$schema"; done

clean:
	rm -rf $(BUILD)

include cli/install/install.mk tests/tests.mk hdl/hdl.mk tests/bench/bench.mk tests/fuzz/fuzz.mk
-include $(CORE_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)

endif

setup:
	@.ci/packages install $(filter-out setup,$(MAKECMDGOALS))
	$(if $(filter bench,$(MAKECMDGOALS)),npm install --prefix $(BUILD)/bench --ignore-scripts --no-audit --no-fund odiff-bin@4.5.0)
