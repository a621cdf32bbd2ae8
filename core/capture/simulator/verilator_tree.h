/* Reads the nets, the clocks, and the files that were compiled, from Verilator's own account of a design.
 * Older versions write it as XML, and newer ones as JSON. */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_TREE_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_TREE_H

#include "core/capture/simulator/compiler.h"

/* Verilator's --prefix, which names those files in the scratch folder. */
#define RC_VERILATOR_TREE "Vtree"

rc_status rc_verilator_read_xml_tree(rc_build *build, rc_error *err);
rc_status rc_verilator_read_json_tree(rc_build *build, rc_error *err);

#endif
