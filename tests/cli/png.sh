# shellcheck shell=bash
# Writes PNG and APNG files from hexadecimal text, so that a test states every byte that matters.

bytes() {
    printf %b "$(tr -d ' \n' <<<"$1" | sed 's/../\\x&/g')"
}

# chunk TYPE HEX: as hex. A gzip file ends with the same CRC, low byte first.
chunk() {
    local data=${2// /} type crc
    printf -v type '%02x' "'${1:0:1}" "'${1:1:1}" "'${1:2:1}" "'${1:3:1}"
    read -ra crc < <(bytes "$type$data" | gzip | tail -c 8 | od -An -tx1)
    printf '%08x%s' $((${#data} / 2)) "$type$data${crc[3]}${crc[2]}${crc[1]}${crc[0]}"
}

# zlib ROW...: a stream of one stored block, with each row unfiltered.
zlib() {
    local data i low=1 high=0 size
    printf -v data '00%s' "${@// /}"
    size=$((${#data} / 2))
    for ((i = 0; i < size; i++)); do
        low=$(((low + 16#${data:2*i:2}) % 65521)) high=$(((high + low) % 65521))
    done
    printf '780101%02x%02x%02x%02x%s%04x%04x' $((size & 255)) $((size >> 8)) $((~size & 255)) $((~size >> 8 & 255)) \
        "$data" $high $low
}

# header WIDTH HEIGHT DEPTH KIND [INTERLACE]
header() {
    local -A types=([grey]=0 [rgb]=2 [palette]=3 [grey-alpha]=4 [rgba]=6)
    chunk IHDR "$(printf '%08x%08x%02x%02x0000%02x' "$1" "$2" "$3" "${types[$4]}" "${5:-0}")"
}

# pixels ROW...
pixels() {
    chunk IDAT "$(zlib "$@")"
}

# animated FRAMES
animated() {
    chunk acTL "$(printf '%08x00000000' "$1")"
}

# control SEQUENCE WIDTH HEIGHT [X Y DISPOSE BLEND]
control() {
    chunk fcTL "$(printf '%08x%08x%08x%08x%08x0001000a%02x%02x' "$1" "$2" "$3" "${4:-0}" "${5:-0}" "${6:-0}" "${7:-0}")"
}

# frame_data SEQUENCE ROW...
frame_data() {
    chunk fdAT "$(printf %08x "$1")$(zlib "${@:2}")"
}

# png FILE CHUNK...
png() {
    mkdir -p "$(dirname "$1")"
    bytes "89504e470d0a1a0a ${*:2} 0000000049454e44ae426082" >"$1"
}

# line FILE RRGGBB...: a picture of one row.
line() {
    png "$1" "$(header $(($# - 1)) 1 8 rgb)" "$(pixels "${*:2}")"
}

# frames FILTER: that jq filter's value for each frame of report.json, on one line.
frames() {
    jq -c ".frames[] | $1" report.json | tr -d '"' | paste -sd ' '
}

# warned COUNT [TEXT...]: the last expect gave so many warnings, which hold each text.
warned() {
    local text
    equal "$1" "$(grep -c 'warning: ' stderr || true)"
    for text in "${@:2}"; do
        grep 'warning: ' stderr | grep -qF -- "$text" || fail "no warning with \"$text\": $(cat stderr)"
    done
}
