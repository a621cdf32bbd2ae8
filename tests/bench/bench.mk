# `make bench` times rendercli beside its peers. ROWS="raycast load ..." picks rows, ROUNDS=N sets the repeats and
# CPU=LEVEL picks a vector level. BASELINE=PROGRAM also compares with another rendercli.
# A peer's flags are part of its definition, so CFLAGS does not reach it.

BENCH_PROGRAMS := $(addprefix $(BUILD)/bench/,generate peer_dda peer_png peer_embree peer_whitted peer_llvmpipe \
	peer_tinyobj peer_verilator)

.PHONY: bench
bench: $(BUILD)/rendercli $(BENCH_PROGRAMS)
	tests/bench/bench.sh $(BUILD) $(ROWS)

$(BENCH_PROGRAMS): $(wildcard tests/bench/*.h)

$(BUILD)/bench/generate: tests/bench/generate.c
	@mkdir -p $(@D)
	$(CC) -O2 $< -o $@ $$(pkg-config --cflags --libs libpng) -lm

$(BUILD)/bench/peer_dda: tests/bench/peer_dda.c
	@mkdir -p $(@D)
	$(CC) -O2 $< -o $@ -lm

$(BUILD)/bench/peer_png: tests/bench/peer_png.c
	@mkdir -p $(@D)
	$(CC) -O3 -march=native $< -o $@ $$(pkg-config --cflags --libs libpng libisal)

EMBREE = $(if $(wildcard /usr/include/embree4),-DEMBREE4 -lembree4,-lembree3)

$(BUILD)/bench/peer_embree: tests/bench/peer_embree.c
	@mkdir -p $(@D)
	$(CC) -O3 -march=native -fno-math-errno -fno-trapping-math $< -o $@ -lm $(EMBREE)

$(BUILD)/bench/peer_whitted: tests/bench/peer_whitted.c $(BUILD)/librendercli.a
	@mkdir -p $(@D)
	$(CC) $(filter-out -std=% -ffp-contract=%,$(BASE_FLAGS)) -O3 -march=native -ffast-math $(filter-out %.h,$^) -o $@ \
		$(LIBS) $(EMBREE)

$(BUILD)/bench/peer_llvmpipe: tests/bench/peer_llvmpipe.c
	@mkdir -p $(@D)
	$(CC) -O2 $< -o $@ -lOSMesa -lm

$(BUILD)/bench/peer_tinyobj: tests/bench/peer_tinyobj.cc
	@mkdir -p $(@D)
	$(CXX) -O2 $< -o $@ -ltinyobjloader

$(BUILD)/bench/peer_verilator: tests/bench/peer_verilator.cc scenes/outline/outline.sv
	@mkdir -p $(@D)
	MAKEFLAGS= verilator --cc --exe --build -O3 -GWIDTH=1920 -MAKEFLAGS '-s OPT_FAST=-O2' --Mdir $@.model -o $(abspath $@) \
		$(abspath $(filter-out %.h,$^))
