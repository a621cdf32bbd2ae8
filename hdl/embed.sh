#!/usr/bin/env bash
# embed.sh FILE...: prints the C table of core/base/embedded.h.
set -euo pipefail

echo '#include "core/base/embedded.h"'
echo 'const rc_embedded_file rc_embedded_files[] = {'
for file; do
    echo "{\"${file#hdl/}\","
    sed 's/[\\"?]/\\&/g; s/^/"/; s/$/\\n"/' "$file"
    echo '},'
done
echo '{0, 0}};'
