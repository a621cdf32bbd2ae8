# make fuzz: each libFuzzer target for FUZZ_SECONDS of CPU time. ONLY='obj mtl' picks targets.

FUZZ_SECONDS ?= 300
FUZZ_FLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/fuzz/*.c))
FENCED = open fopen access stat read tmpfile
FENCED_OFF = posix_spawnp mkdir mkdtemp opendir symlink

.PHONY: fuzz fuzzer

fuzzer: $(BUILD)/rendercli
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)' $(BUILD)/fuzz/fuzzer

fuzz: fuzzer
	@tests/fuzz/fuzz.sh $(BUILD) $(FUZZ_SECONDS) $(ONLY)

$(FUZZ_OBJECTS): WARNINGS = -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers

$(BUILD)/fenced.a: $(BUILD)/librendercli.a
	@objcopy $(foreach name,$(FENCED) $(FENCED_OFF),--redefine-sym $(name)=fenced_$(name)) $< $@

$(BUILD)/fuzzer: $(FUZZ_OBJECTS) $(BUILD)/fenced.a
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(FENCED_OFF:%=-Wl,--defsym=fenced_%=fenced_off) -o $@ $^ $(LIBS)

-include $(FUZZ_OBJECTS:.o=.d)
