# `make bench` times rendercli beside its peers. ROWS="raycast_draw ..." picks rows; ROUNDS=N sets the repeats.
# A peer's flags are part of its definition, so CFLAGS does not reach it.

BENCH_PEERS := $(BUILD)/bench/peer_dda $(BUILD)/bench/peer_png $(BUILD)/bench/peer_embree $(BUILD)/bench/peer_llvmpipe

.PHONY: bench
bench: $(BUILD)/rendercli $(BENCH_PEERS)
	tests/bench/bench.sh $(BUILD) $(ROWS)

$(BUILD)/bench/peer_dda: tests/bench/peer_dda.c tests/bench/timing.h
	@mkdir -p $(@D)
	$(CC) -O2 $< -o $@ -lm

$(BUILD)/bench/peer_png: tests/bench/peer_png.c tests/bench/timing.h
	@mkdir -p $(@D)
	$(CC) -O3 -march=native $< -o $@ $$(pkg-config --cflags --libs libpng libisal)

$(BUILD)/bench/peer_embree: tests/bench/peer_embree.c tests/bench/timing.h
	@mkdir -p $(@D)
	$(CC) -O3 -march=native -fno-math-errno -fno-trapping-math $< -o $@ -lm -pthread \
		$(if $(wildcard /usr/include/embree4),-DEMBREE4 -lembree4,-lembree3)

$(BUILD)/bench/peer_llvmpipe: tests/bench/peer_llvmpipe.c tests/bench/timing.h
	@mkdir -p $(@D)
	$(CC) -O2 $< -o $@ -lOSMesa -lm
