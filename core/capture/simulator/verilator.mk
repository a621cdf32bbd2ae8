# Builds what Verilator has translated, with Verilator's own compiler and flags. verilator_make.c runs it.
#
# sim                      the driver and Verilator's run-time library: the same for every design
# verilator_model.hpp.gch  the precompiled header: the same too
# sim.so                   the design, which `sim` loads. A library links several times faster than a program.
#
# It is given VERILATOR_ROOT, VM_TRACE and its kinds, RUNTIME_OPT, JOBS, POWER_UP, and PRECOMPILED if that is yet to be made.

VM_DEFAULT_RULES = 0
VM_PREFIX = model/Vharness
-include model/Vharness_classes.mk
include $(VERILATOR_ROOT)/include/verilated.mk

# Without a model, the switches that it would set are off.
COMPILE = $(CXX) $(CXXFLAGS) $(patsubst -DVM_%=,-DVM_%=0,$(filter-out -MMD,$(CPPFLAGS))) -Imodel -pipe -w
# These leave a library's code as quick as a program's.
OPTIMIZED = -O2 -fPIC -fno-semantic-interposition -fvisibility-inlines-hidden -ftls-model=initial-exec

RUNTIME = verilated verilated_threads verilated_dpi
TRACING = $(if $(filter 1,$(VM_TRACE_VCD)),verilated_vcd_c)$(if $(filter 1,$(VM_TRACE_FST)),verilated_fst_c)
OTHER_RUNTIME = $(filter-out $(RUNTIME) $(TRACING),$(VM_GLOBAL_FAST) $(VM_GLOBAL_SLOW))

include_all = printf '\#include "%s"\n' $(1)

# All that the kept files depend on, beside our own sources and the arguments.
describe:
	$(CXX) --version
	$(CXX) -dumpmachine
	$(info $(COMPILE) $(LINK) $(LDFLAGS) $(LDLIBS) $(CPATH) $(CPLUS_INCLUDE_PATH) $(LIBRARY_PATH))
	cksum $(sort $(wildcard $(addprefix $(VERILATOR_ROOT)/include/,*.h *.cpp */*.h */*.c */*.cpp)))

verilator_model.hpp.gch:
	$(COMPILE) $(OPTIMIZED) -c -x c++-header verilator_model.hpp -o $@

ifneq ($(filter sim,$(MAKECMDGOALS)),)
sim: runtime.o $(TRACING:=.o) driver.o
	$(LINK) $(LDFLAGS) -s -rdynamic -Wl,--wrap=fgetc $^ $(LDLIBS) $(if $(filter %fst_c,$(TRACING)),-lz) -ldl -o $@
endif

runtime.o:
	$(call include_all,$(RUNTIME:=.cpp)) | $(COMPILE) $(RUNTIME_OPT) -x c++ -c - -o $@

$(TRACING:=.o): %.o:
	$(COMPILE) -O0 -c $(VERILATOR_ROOT)/include/$*.cpp -o $@

$(OTHER_RUNTIME:=.o): %.o:
	$(COMPILE) -O0 -fPIC -c $(VERILATOR_ROOT)/include/$*.cpp -o $@

driver.o: $(PRECOMPILED)
	$(call include_all,verilator_model.hpp verilator_driver.cpp verilator_first_values.cpp) >driver.cpp
	$(COMPILE) $(OPTIMIZED) -c driver.cpp -o $@

# A compiler takes long to start, so it gets several files: a small design is what runs at each clock, and what runs
# once. Of a large one's files, unit I~N has every Nth from the Ith on. It has at most eight, and no job is idle.
ifeq ($(VM_PARALLEL_BUILDS),1)
units = $(shell n=$$((($(words $(1)) + 7) / 8)); n=$$((n > $(JOBS) ? n : $(JOBS))); seq -f "%g~$$n" $$n)
else
units = 1~1
override OBJCACHE =
endif
FAST = $(VM_FAST:=.cpp) verilator_model.cpp
SLOW = $(VM_SLOW:=.cpp)
UNITS := $(addsuffix .fast.o,$(call units,$(FAST))) $(addsuffix .slow.o,$(call units,$(SLOW)))

# Lets the driver know whose first value it is asked for. Unless a port of the harness asks for one, no variable does,
# and every state would be all zeros.
name_variables:
	grep -Eq '>tick = VL_(SCOPED_)?RAND_RESET_I\(' $(SLOW:%=model/%) || { echo '$(NO_FIRST_VALUES)'; false; }
	sed -Ei '/___ctor_var_reset\(.*\{$$/,/^\}/ s/^ *(VL_\w+\([0-9]+, )?vlSelf->(\w+\[?)/$(NAME_IT) &/' $(SLOW:%=model/%)
NAME_IT = rc_power_up_variable(rc_scope_of(vlSelf, 0), "\2");
NO_FIRST_VALUES = error: "power_up" cannot set any variable; does a script give Verilator its own --x-initial?

%.fast.o: $(PRECOMPILED)
	$(call include_all,verilator_model.hpp) >$@.cpp
	$(call include_all,$(FAST)) | sed -n $*p >>$@.cpp
	$(OBJCACHE) $(COMPILE) $(OPTIMIZED) -c $@.cpp -o $@

# With -O0 as a flag, the precompiled header would not fit.
%.slow.o: $(PRECOMPILED) $(if $(filter 1,$(POWER_UP)),name_variables)
	printf '#include "verilator_model.hpp"\n#pragma GCC optimize "O0"\n' >$@.cpp
	$(call include_all,$(SLOW)) | sed -n $*p >>$@.cpp
	$(OBJCACHE) $(COMPILE) $(OPTIMIZED) -c $@.cpp -o $@

# Reading the C++ library is most of a link, and the driver brings that. Some compilers keep part of it static,
# though, and the model then does not load.
LINK_MODEL = $(LINK) $(LDFLAGS) -shared -Wl,-Bsymbolic-functions $^ -o $@
sim.so: $(UNITS) $(OTHER_RUNTIME:=.o) | sim
	$(LINK_MODEL) -nodefaultlibs -lc -lgcc && ./sim || $(LINK_MODEL)
