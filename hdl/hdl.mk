# Linting and synthesis of the cores.

# A package comes before the files that use it.
HDL_LIBRARY = hdl/lib/rc_op.sv $(filter-out hdl/lib/rc_op.sv,$(wildcard hdl/lib/*.sv))
HDL_RAYCAST = $(HDL_LIBRARY) hdl/raycast/rc_raycast_pkg.sv $(filter-out %_pkg.sv,$(wildcard hdl/raycast/*.sv))
HDL_TRACE = $(HDL_LIBRARY) hdl/trace/rc_trace_pkg.sv $(filter-out %_pkg.sv,$(wildcard hdl/trace/*.sv))
VERILATOR_LINT = verilator --lint-only -Wall --timing

.PHONY: lint-hdl synth synth-raycast synth-furnished synth-trace

lint: lint-hdl

lint-hdl: $(LINT)/hdl.ok

HDL_LINTED = $(sort $(wildcard hdl/*/*.sv tests/hdl/*.sv)) scenes/starter/sunset.v scenes/outline/outline.sv
SETTINGS_hdl = verilator --version; echo $(HDL_LINTED)

$(LINT)/hdl.ok: $(HDL_LINTED) hdl/hdl.mk $(LINT)/hdl.settings
	@$(begin_check)
	$(VERILATOR_LINT) --top-module rc_raycast_board $(HDL_RAYCAST) hdl/synth/rc_raycast_board.sv
	$(VERILATOR_LINT) --top-module rc_raycast -GANGULAR=1 -GWRAP=1 -GSTORES=1 -GMAP=0 -GCOLOR_BITS=4 $(HDL_RAYCAST)
	$(VERILATOR_LINT) --top-module rc_raycast_core_board $(HDL_RAYCAST) hdl/synth/rc_raycast_core_board.sv
	$(VERILATOR_LINT) --top-module rc_raycast_core -GDOORS=3 -GSPRITES=16 -GFOG=1 -GROOF=0 -GANGULAR=1 $(HDL_RAYCAST)
	$(VERILATOR_LINT) --top-module rc_raycast -GDOORS=1 -GSPRITES=1 -GSTORES=1 $(HDL_RAYCAST)
	$(VERILATOR_LINT) --top-module rc_math_bench $(HDL_LIBRARY) tests/hdl/rc_math_bench.sv
	$(VERILATOR_LINT) --top-module rc_pins_bench $(HDL_RAYCAST) tests/hdl/rc_pins_bench.sv
	$(VERILATOR_LINT) --top-module rc_trace_board $(HDL_TRACE) hdl/synth/rc_trace_board.sv
	$(VERILATOR_LINT) --top-module rc_trace_system $(HDL_TRACE)
	$(VERILATOR_LINT) --top-module rc_trace_system -GQUICK=1 -GWORD_BITS=8 -GCOLOR_BITS=8 -GZOOM=1 -GWIDTH=1 -GHEIGHT=5 $(HDL_TRACE)
	$(VERILATOR_LINT) --top-module rc_trace_twins_bench $(HDL_LIBRARY) tests/hdl/rc_trace_twins_bench.sv
	$(VERILATOR_LINT) tests/hdl/rc_trace_probe.sv
	$(VERILATOR_LINT) scenes/starter/sunset.v
	$(VERILATOR_LINT) scenes/outline/outline.sv
	@$(end_check)

synth: synth-raycast synth-furnished synth-trace

synth-raycast: $(BUILD)/rendercli
	rm -rf $(BUILD)/synth/raycast
	$(BUILD)/rendercli export scenes/maze.json -o $(BUILD)/synth/raycast
	hdl/synth/synth.sh ice40 $(BUILD)/synth/raycast 1 2 3 4 5

synth-furnished: $(BUILD)/rendercli
	rm -rf $(BUILD)/synth/furnished
	$(BUILD)/rendercli export tests/hdl/furnished.json --size 640x480 -o $(BUILD)/synth/furnished
	hdl/synth/synth.sh ecp5 $(BUILD)/synth/furnished

synth-trace: $(BUILD)/rendercli
	rm -rf $(BUILD)/synth/trace
	$(BUILD)/rendercli export scenes/gem.json -o $(BUILD)/synth/trace
	hdl/synth/synth.sh ecp5 $(BUILD)/synth/trace
