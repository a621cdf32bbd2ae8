# shellcheck shell=bash source=tests/cli/limits.sh
# The limits of glTF, STL and PLY files. Most inputs only claim their size, or are sparse files.
source "$ROOT/tests/cli/limits.sh"

# gltf KEYS: beside a buffer of 12,000 bytes, which accessors[0] reads as 1000 vectors.
gltf() {
    seq 10000 11999 >data.bin
    echo '{"asset": {"version": "2.0"}, "buffers": [{"uri": "data.bin", "byteLength": 12000}],
        "bufferViews": [{"buffer": 0, "byteLength": 12000}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 1000}], '"$1}" >model.gltf
}

# mesh MODE [KEYS]
mesh() { echo '"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": '"$1${2-}}]}]"; }

test_limits_of_gltf_copies() {
    local copied='{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}'
    gltf "$(mesh 5), \"nodes\": [$(items 8406 '{"mesh": 0}')]"
    past 'model.gltf: nodes[8405]: |8388608 triangles' model.gltf -o out
    gltf "$(mesh 4), \"nodes\": [$(items 17 "$copied")]"
    past 'nodes[16]: |16777216 vertices' model.gltf -o out
    gltf "$(mesh 0), \"nodes\": [$(items 17 "$copied")]"
    past 'nodes[16]: |16777216 lines and points' model.gltf -o out
    gltf "$(mesh 5 ", \"targets\": [$(items 135 '{"POSITION": 0}')]"), \"nodes\": [$copied]"
    past 'nodes[0]: |134217728|morph targets' model.gltf -o out
    # Were a node to have two parents, these would show the mesh 2^60 times.
    gltf "$(mesh 5), \"nodes\": [$(numbered 60 '{"children": [&, &]},') {\"mesh\": 0}]"
    past 'nodes[0].children[1]: |parent' model.gltf -o out
    gltf "$(mesh 5), \"nodes\": [$(numbered 50000 '{"children": [&]},') {\"mesh\": 0}]"
    expect 0 rendercli check model.gltf
}

test_limits_of_gltf_files() {
    truncate -s $((768 * 1024 * 1024 + 1)) model.glb
    past 'model.glb: |768 MiB' model.glb -o out
    gltf "$(mesh 5), \"nodes\": [{\"mesh\": 0}]"
    truncate -s 768M data.bin
    past 'buffers[0].uri: |768 MiB' model.gltf -o out
    gltf "\"images\": [$(items 4097 '{}')]"
    past 'images: |4096' model.gltf -o out
    gltf "\"materials\": [$(items 65537 '{}')]"
    past 'materials: |65536' model.gltf -o out
    gltf "$(mesh 5 ", \"targets\": [{$(numbered 257 '"_&": 0' | paste -sd ,)}]")"
    past 'targets[0]: |256' model.gltf -o out
}

# Embedded textures are counted before any is decoded.
test_limits_of_gltf_textures() {
    local i images textures materials primitives
    for i in {0..8}; do
        claiming_png claim.png 8192 $((8192 - i))
        images+="${images:+,}{\"uri\": \"data:;base64,$(base64 -w0 claim.png)\"}"
        textures+="${textures:+,}{\"source\": $i}"
        materials+="${materials:+,}{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": $i}}}"
        primitives+="${primitives:+,}{\"attributes\": {\"POSITION\": 0}, \"material\": $i}"
    done
    gltf "\"images\": [$images], \"textures\": [$textures], \"materials\": [$materials],
        \"meshes\": [{\"primitives\": [$primitives]}], \"nodes\": [{\"mesh\": 0}]"
    past 'model.gltf: images[8]: |536870912 pixels' model.gltf -o out
}

# ply FORMAT VERTICES FACES
ply() {
    printf '%s\n' ply "format $1 1.0" "element vertex $2" 'property uchar '{x,y,z} "element face $3" \
        'property list uint uchar vertex_indices' end_header >model.ply
}

test_limits_of_stl_and_ply_files() {
    truncate -s $((4 * 1024 ** 3 + 1)) model.{stl,ply}
    past 'model.stl: |4096 MiB' model.stl -o out
    past 'model.ply: |4096 MiB' model.ply -o out
    printf '%80s\1\0\x80\0' '' >model.stl
    truncate -s $((84 + 50 * (2 ** 23 + 1))) model.stl
    past 'model.stl: |8388608 triangles' model.stl -o out
    ply binary_little_endian $((2 ** 24 + 1)) 0 && truncate -s 100M model.ply
    past 'model.ply: |16777216 vertices' model.ply -o out
    ply binary_little_endian 3 $((2 ** 23 + 1)) && truncate -s 100M model.ply
    past 'model.ply: |8388608 triangles' model.ply -o out
    ply binary_little_endian 3 1 && printf '123456789\1\0\x10\0' >>model.ply && truncate -s 40M model.ply
    past 'model.ply: |1048576 corners' model.ply -o out
    ply binary_little_endian 3 1 && printf '123456789\1\0\0\2' >>model.ply && truncate -s 40M model.ply
    past 'model.ply: |face 0|33554432' model.ply -o out
    { echo ply && lines 65536 comment; } >model.ply
    past 'model.ply: |65536 lines' model.ply -o out
}

slow_limits_of_gltf_json() {
    gltf "\"extras\": [$(items $((2 ** 23)) 0)]"
    past 'model.gltf: |8388608' model.gltf -o out
    head -c $((256 * 1024 * 1024 + 1)) /dev/zero | tr '\0' ' ' >model.gltf
    past 'model.gltf: |256 MiB' model.gltf -o out
}
