# shellcheck shell=bash source=tests/cli/png.sh
# diff on pictures as testbenches write them: PPM, PGM, BMP, raw bytes and hex words.
source "$ROOT/tests/cli/png.sh"
PICTURES=$ROOT/tests/cli/pictures

# reads_as PNG FILE LAYOUT TEXT...: each text, given to printf, makes a file with exactly that picture.
reads_as() {
    local text
    for text in "${@:4}"; do
        printf %b "$text" >"$2"
        expect 0 rendercli diff "$1" "$2" ${3:+--raw "$3"} --strict
    done
}

# refuses FILE LAYOUT TEXT FACT...
refuses() {
    printf %b "$3" >"$1"
    expect 2 rendercli diff "$1" "$1" ${2:+--raw "$2"}
    said_in_order "$1" "${@:4}"
}

test_ppm_and_pgm_read_as_people_save_them() {
    line a.png 0a2033 ff0d00
    reads_as a.png a.ppm '' 'P6\n2 1\n255\n\n 3\xff\r\0' 'P6 2 1 255 \n 3\xff\r\0\n' 'P6\r2 1\r255\r\n 3\xff\r\0' \
        'P6\r\n# c\r\n2 # d\r\n1\r\n255\r\n\n 3\xff\r\0' 'P3\n2 1\n255\n10 32 51\n255 13 0' \
        '\xef\xbb\xbfP3\r\n          2           1\r\n255\r\n 10  32  51 # c\r\n255\t013   0\r\n\r\n' \
        'P6 2 1 65535\n\n\n  33\xff\xff\r\r\0\0'
    reads_as a.png 'A B.PPM' '' 'P3 2 1 255 10 32 51 255 13 0'
    expect 0 rendercli diff a.png <(cat a.ppm)
    line grey.png 000000 181818 ffffff
    reads_as grey.png grey.pgm '' 'P5 3 1 255\n\0\x18\xff' 'P2 3 1 31 0 3 31' 'P5 3 1 31\n\0\3\x1f' 'P2 3 1 85 0 8 85'
    expect 1 rendercli diff grey.pgm <(echo P2 3 1 255 0 25 255) --json report.json
    equal '{x:1,y:0,expected:#181818,actual:#191919}' "$(frames .first)"
}

test_a_maxval_above_255_is_compared_in_16_bits() {
    png deep.png "$(header 2 1 16 grey)" "$(pixels '8020 ffff')"
    reads_as deep.png a.pgm '' 'P2 2 1 1023 512 1023' 'P5 2 1 1023\n\2\0\3\xff' 'P5 2 1 65535\n\x80 \xff\xff'
    expect 1 rendercli diff a.pgm <(echo P2 2 1 65535 32801 65535) --json report.json
    equal '[16,1]' "$(frames '[.depth, .largest16]')"
}

test_damaged_ppm_is_refused() {
    refuses a.ppm '' '' empty
    refuses a.ppm '' 'P6 2 1' 'cut off' maxval
    refuses a.ppm '' 'P6 2 1 255\nabcde' 'cut off' 5 6
    refuses a.ppm '' 'P6 2 1 255\nabcdefg' '1 byte' 2x1
    refuses a.ppm '' 'P6 1 1 255\nabcP6 1 1 255\nab' 'frame 1' 'cut off'
    refuses a.ppm '' 'P3 1 1 255 1 2\nP3 1 1 255 1 2 3' 'cut off' 2 3
    refuses a.ppm '' 'P3\n1 1 255\n1 2 3\n4' 'line 4' 3 1x1
    refuses a.ppm '' 'P3\n1 1 15\n1 16 3' 'line 3' 16 15
    refuses a.ppm '' 'P3 1 1 255 1 ff 3' '"ff"'
    refuses a.pgm '' 'P5 2 1 15\n\1\x10' '(1, 0)' 16 15
    refuses a.pgm '' 'P5 1 1 0\n\0' maxval
    refuses a.ppm '' 'P4 1 1\n\0' PBM
    refuses a.ppm '' '\xff\xfeP\x003\0' UTF-16
}

test_every_frame_of_a_file_counts() {
    echo 'P2 1 1 255 1 P2 1 1 255 2 P2 1 1 255 3' >three.pgm
    printf '\1\2\4' >other.raw && echo 1 2 >two.hex
    expect 1 rendercli diff three.pgm other.raw --raw 1x1:gray8 --json report.json -o marks
    equal 'match match mismatch' "$(frames .status)"
    equal frame_0002.png "$(ls marks)"
    expect 1 rendercli diff three.pgm two.hex --raw 1x1:gray8 --json report.json
    equal 'match match missing' "$(frames .status)"
    line out/frame_0.png 010101 && line out/frame_1.png 020202 && line out/frame_2.png 030303
    expect 0 rendercli diff out three.pgm
    expect 1 rendercli diff two.hex out --raw 1x1:gray8 --json report.json
    equal 'match match extra' "$(frames .status)"
}

test_each_raw_format_has_its_channels_in_place() {
    line a.png ff8418 0004ff
    reads_as a.png a.raw 2x1:rgb888 '\xff\x84\x18\0\4\xff'
    reads_as a.png a.bin 2X1:BGR888 '\x18\x84\xff\xff\4\0'
    reads_as a.png a.hex 2x1:bgr888 '1884ff ff0400'
    line a.png ff8618 0004ff
    reads_as a.png a.rgb 2x1:rgb565 '\x23\xfc\x3f\0'
    reads_as a.png a.dat 2x1:rgb565be '\xfc\x23\0\x3f'
    reads_as a.png a.mem 2x1:rgb565 'fc23 003f'
    line a.png ff8811 0044ff
    reads_as a.png a.raw 2x1:rgb444 '\x81\x0f\x4f\0'
    reads_as a.png a.txt 2x1:rgb444 'f81 04f'
    line a.png 505050 363636 0a0a0a
    reads_as a.png a.raw 3x1:gray8 'P6\n'
}

test_hex_words_read_as_people_save_them() {
    line a.png ff8418 0004ff 00000a
    reads_as a.png a.HEX 3x1:rgb888 '// 0x00000000\nff8418\n0004ff\n00000a\n' '\xef\xbb\xbfFF8418\r\n4FF\r\nA' \
        'ff_84_18/* a\n*/00_04_ff// b\r\t000000_0a # c' '@0 ff8418 @1 0004ff @0002 00000a' '@2 a\n@0 ff8418 4ff' \
        '0xff8418 0X0004FF 0x00000a'
}

test_damaged_raw_and_hex_files_are_refused() {
    refuses a.raw '' 'abc' --raw
    refuses a.raw 2x1:rgb888 'abcde' 5 2x1:rgb888 6
    refuses a.raw 2x1:rgb888 'abcdefg' 7 6 1
    refuses a.raw 1x1:rgb444 '\x0f\x81' 0x810f 12
    refuses a.dat 3x1:gray8 'xx\n' .hex
    refuses a.hex 2x2:gray8 '// nothing' 0 4
    refuses a.hex 2x2:gray8 '1 2 3' 3 4
    refuses a.hex 2x2:gray8 '1 2 3 4 5' 5 4 1
    refuses a.hex 2x2:gray8 '1 2\n@3 4' 'line 2' gap @2 '(0, 1)'
    refuses a.hex 2x2:gray8 '@1 1 2 3 4' gap @0
    refuses a.hex 2x2:gray8 '1 2 3 4 @1 5' two @1
    refuses a.hex 2x2:gray8 '1\n2\n100\n4' 'line 3' 100 8
    refuses a.hex 1x1:gray8 '10000000000000000001' 8
    refuses a.hex 1x1:rgb888 '0xff' 0xff 6
    refuses a.hex 2x1:rgb888 'ff 84 18 00 04 ff' '3 words' 6
    refuses a.txt 2x1:rgb888 '255 132 24\n0 4 255' P3
    refuses a.hex 2x1:rgb565 'fc 23 00 3f' '2 words' 4
    refuses a.hex 2x1:gray8 '1,2' 1,2
    refuses a.hex 1x1:gray8 '@x 1' @x
    refuses a.hex 1x1:gray8 '1 /* 2' comment
    refuses a.hex 1x1:gray8 '1\0\n\0' UTF-16
    for layout in 2x2 2x2: 2x2:yuv 0x2:gray8 gray8; do
        expect 2 rendercli diff a.hex a.hex --raw $layout
        said_in_order --raw $layout
    done
}

test_unknown_digits_never_pass() {
    local text
    line magenta.png 000000 ff00ff
    for text in '0 xxxxxx' '0 ffZ0ff' '0 0x00ff' '0 X' '0 UUUUUU' 'P3 2 1 255 0 0 0 255   x 255' 'P2 2 1 1023 0 Z'; do
        echo "$text" >x.txt
        expect 1 rendercli diff magenta.png x.txt --raw 2x1:rgb888 --tolerance 255 --max-pixels 9 --bits 1 --json report.json
        equal '[1,#xxxxxx,unknown-pixels]' "$(frames '[.unknown, .first.actual, .cause.kind]')"
        expect 1 rendercli diff x.txt magenta.png --raw 2x1:rgb888 --max-pixels 9 --json report.json
        equal '#xxxxxx' "$(frames .first.expected)"
        said "cause: the expected picture has unknown"
        expect 1 rendercli diff x.txt x.txt --raw 2x1:rgb888
    done
    expect 0 rendercli diff magenta.png x.txt --ignore 1,0,1x1
    expect 2 rendercli diff magenta.png magenta.png --mask x.txt
    expect 0 rendercli diff magenta.png x.txt --mask <(echo P2 2 1 1 0 1)
}

test_bmp_is_compared_whole() {
    expect 0 rendercli diff "$PICTURES/rgb.png" "$PICTURES/rgb.bmp"
    expect 0 rendercli diff "$PICTURES/rgb.png" "$PICTURES/palette.bmp"
    expect 0 rendercli diff "$PICTURES/rgb.png" "$PICTURES/alpha.bmp"
    { head -c -1 "$PICTURES/alpha.bmp" && printf '\x80'; } >faint.bmp
    expect 1 rendercli diff "$PICTURES/rgb.png" faint.bmp --json report.json
    equal '[1,127,11,0]' "$(frames '[.pixels, .largest, .first.x, .first.y]')"
    local header='BM\x3e\0\0\0\0\0\0\0\x3a\0\0\0\x28\0\0\0\1\0\0\0\1\0\0\0\1\0\x08\0'
    header+=$(printf '\\0%.0s' {1..24})
    line one.png 302010
    reads_as one.png one.bmp '' "$header"'\x10\x20\x30\0\0\0\0\0'
    refuses one.bmp '' "$header"'\x10\x20\x30\0\7\0\0\0' 'index 7' 1
    head -c -8 "$PICTURES/rgb.bmp" >cut.bmp && cat "$PICTURES"/{rgb,rgb}.bmp >two.bmp
    expect 2 rendercli diff "$PICTURES/rgb.png" cut.bmp
    said_in_order cut.bmp 'cut off'
    expect 2 rendercli diff "$PICTURES/rgb.png" two.bmp
    said_in_order two.bmp "$(wc -c <"$PICTURES/rgb.bmp") bytes"
}

test_other_formats_count_only_in_a_folder_with_no_png() {
    line a/frame_0001.png 010101 && line a/frame_0002.png 020202 && line a/logo.png 030303
    mkdir b && echo P2 1 1 255 1 >b/frame_1.pgm && echo 5 >b/frame_2.hex && echo P2 1 1 255 3 >b/logo.PPM
    echo notes >b/notes.txt
    expect 1 rendercli diff a b --json report.json
    equal 'match missing match' "$(frames .status)"
    expect 1 rendercli diff a b --raw 1x1:gray8 --json report.json -o marks
    equal 'match mismatch match' "$(frames .status)"
    equal frame_2.png "$(ls marks)"
    warned 1 b/notes.txt
    cp b/frame_1.pgm b/frame_01.ppm
    expect 2 rendercli diff a b
    said frame_1.pgm frame_01.ppm
    cp a/* b
    expect 0 rendercli diff a b --raw 1x1:gray8 --json report.json
    equal 5 "$(jq .counts.files_skipped report.json)"
    mkdir c && cp b/frame_2.hex c
    expect 1 rendercli diff a c
    warned 1 c/frame_2.hex --raw
}

test_picture_files_past_a_limit_are_refused() {
    refuses a.ppm '' 'P6 16385 1 255\n' 16385 16384
    refuses a.ppm '' 'P6 16384 16384 255\n' limit
    refuses a.ppm '' 'P6 1 1 65536\n' 65536 65535
    refuses a.hex 1x1:gray8 "$(printf %065d 0)" 64
    refuses a.hex 1x1:gray8 '@ffffffffffffffffffff 0' 1000000
    refuses a.hex 1x1:gray8 '@f4240 0' 1000000
    truncate -s 8G huge.raw huge.hex
    expect 2 rendercli diff huge.raw huge.raw --raw 8x8:gray8
    said 1000000
    expect 2 rendercli diff huge.hex huge.hex --raw 8x8:gray8
    expect 2 rendercli diff huge.raw huge.raw --raw 16384x16384:gray8
    said limit
}

slow_text_files_past_a_limit_are_refused() {
    awk 'BEGIN { for (i = 0; i <= 1000000; i++) print "P2 1 1 1 0" }' >many.pgm
    expect 2 rendercli diff many.pgm many.pgm
    said 1000000
    awk 'BEGIN { for (i = 0; i <= 4194304; i++) print "@1 0" }' >jumps.hex
    expect 2 rendercli diff jumps.hex jumps.hex --raw 8x8:gray8
    said 4194304
}

test_the_length_that_a_chunk_claims_takes_no_memory() {
    png a.png "$(header 1 1 8 rgb)" 7f00000074455874 "$(pixels 102030)"
    expect 2 /usr/bin/time -f %M -o peak rendercli diff a.png a.png
    said 'cut off'
    (($(tail -1 peak) < 500000)) || fail "took $(tail -1 peak) kB"
}
