# Reads what testbench.sv printed, and writes the frames as text PPMs to FOLDER/0 and on. It follows the manual, and
# shares nothing with rendercli. Prints why the design fails, with status 1; or else the clocks of the last pixel and of
# the end of the run, which comes just before the first pixel of the next picture.
#
# Variables: folder, frames, largest (a channel's), width, height, has_syncs, has_enable, and timed if the timing is
# stated. The timing is h_total, h_sync, h_back, the same for v_, and active, the level of a pulse.

function refuse(why) {
    print why
    exit 1
}

$1 == "pins" {
    clock = clocks++
    if ($2 == 1) first = clocks
    pin["hsync", clock] = $3; pin["vsync", clock] = $4; pin["enable", clock] = $5
    if ($2 == 0 && $6 != 0) complaint[clock] = "the error pin"
    colour[clock] = $7 " " $8 " " $9
    next
}
/readmem/ && !/Not enough words/ { complaint[0] = $0; next }
/^FATAL/ || (/^ERROR/ && clock >= first) { complaint[clock + 0] = $0 }

# Lists the clocks after reset at which the pin's pulses start and end. One that began in reset has no start.
function find_pulses(name, level, starts, ends,    c, now, before, edges) {
    starts["count"] = ends["count"] = 0
    for (c = first; c < clocks; c++) {
        now = pin[name, c]
        if (now !~ /[01]/) {
            if (edges >= 2) complaint[c] = name " is unknown"
            continue
        }
        if (before != "" && now != before) {
            edges++
            if (name == "hsync" && edges == 3) settled = c
            if (now == level) starts[++starts["count"]] = c
            else ends[++ends["count"]] = c
        }
        before = now
    }
}

# A sync pulse is the shorter of the two levels.
function rarer_level(name,    c, high) {
    for (c = first; c < clocks; c++) high += pin[name, c] == 1
    return 2 * high < clocks - first
}

# The first clock in the list that is later than c, or NEVER.
function after(list, c,    i) {
    for (i = 1; i <= list["count"]; i++) if (list[i] > c) return list[i]
    return NEVER
}

# The hsync pulses that start after one clock, up to another.
function lines_between(from, to,    i, count) {
    for (i = 1; i <= hsync_starts["count"]; i++) count += hsync_starts[i] > from && hsync_starts[i] <= to
    return count + 0
}

function vsync_end_after(c) { return after(vsync_ends, after(vsync_starts, c)) }

# Puts into line[frame, y] the clock of each line's first pixel. Returns that of the next picture's.
function frame_by_syncs(    frame, y, c, pulse, period) {
    for (frame = 0; ; frame++) {
        pulse = vsync_end_after(c)
        for (y = 0; y < v_back; y++) pulse = after(hsync_starts, pulse)
        if (frame == frames) return after(hsync_ends, pulse) + h_back
        period = after(hsync_starts, pulse) - pulse
        for (y = 0; y < height; y++) {
            line[frame, y] = after(hsync_ends, pulse) + h_back
            c = line[frame, y] + width - 1
            if (c >= clocks) refuse("no picture")
            if (after(hsync_starts, pulse) <= c) refuse("hsync cuts a line")
            if (y < height - 1 && after(hsync_starts, pulse) - pulse != period) refuse("lines of unequal length")
            pulse = after(hsync_starts, pulse)
        }
        if (after(vsync_starts, line[frame, 0]) <= c) refuse("vsync cuts a picture")
    }
}

function frame_by_enable(    frame, y, c, start, surplus) {
    c = first - 1
    for (frame = 0; ; frame++) {
        if (has_syncs) {
            if (frame > 0 && after(enable_starts, c) < after(vsync_starts, c)) refuse("too many lines")
            c = vsync_end_after(c) - 1
        }
        if (frame == frames) return after(enable_starts, c)
        for (y = 0; y < height; y++) {
            start = c < first && pin["enable", first] == 1 ? first : after(enable_starts, c)
            c = after(enable_ends, start)
            if (c == NEVER && start + width >= clocks) refuse("no picture")
            if (c == NEVER && start + width + 16 < clocks) refuse("no picture: enable stays high")
            surplus = start == first && pin["enable", first - 1] == 1 ? 16 : 0
            if (c - start < width || c - start > width + surplus) refuse("a line of " c - start " pixels")
            line[frame, y] = c - width
            c--
        }
        if (after(vsync_starts, line[frame, 0]) <= c) refuse("vsync cuts a picture")
    }
}

# A stretch that the end of the run cuts short can only be too long.
function measure(what, from, to, wanted, in_lines,    cut, found) {
    if (from < settled || from > end) return
    cut = to > end
    if (cut) to = end + !in_lines
    found = in_lines ? lines_between(from, to) : to - from
    if (found > wanted || (found < wanted && !cut)) refuse(what " from clock " from " is " found ", not " wanted)
}

function check_timing(    i, c) {
    for (i = 1; c = hsync_starts[i]; i++) {
        measure("the line", c, after(hsync_starts, c), h_total)
        measure("hsync", c, after(hsync_ends, c), h_sync)
    }
    for (i = 1; c = vsync_starts[i]; i++) {
        measure("the frame", c, after(vsync_starts, c), v_total, 1)
        measure("vsync", c, after(vsync_ends, c), v_sync, 1)
    }
    if (!settled) refuse("hsync is dead")
    if (!has_enable) return
    for (i = 1; c = enable_starts[i]; i++) {
        measure("enable", c, after(enable_ends, c), width)
        measure("the visible part and front porch", c, after(hsync_starts, c), h_total - h_sync - h_back)
    }
    for (i = 1; c = vsync_ends[i]; i++)
        measure("the vertical back porch", c, after(enable_starts, c - 1), v_back, 1)
}

# The bits are repeated until they fill the channel.
function channel(bits,    value, i) {
    if (bits ~ /[^01]/) refuse("an unknown pixel")
    for (i = 0; 2 ^ i <= largest; i++) value = 2 * value + substr(bits, i % length(bits) + 1, 1)
    return value
}

function write_frame(frame,    file, x, y, bits) {
    file = folder "/" frame
    print "P3", width, height, largest >file
    for (y = 0; y < height; y++)
        for (x = 0; x < width; x++) {
            split(colour[line[frame, y] + x], bits, " ")
            print channel(bits[1]), channel(bits[2]), channel(bits[3]) >file
        }
}

END {
    NEVER = 1e6
    h_level = rarer_level("hsync"); v_level = rarer_level("vsync")
    find_pulses("hsync", h_level, hsync_starts, hsync_ends)
    find_pulses("vsync", v_level, vsync_starts, vsync_ends)
    find_pulses("enable", 1, enable_starts, enable_ends)
    end = (has_enable ? frame_by_enable() : frame_by_syncs()) - 1
    last_pixel = line[frames - 1, height - 1] + width - 1
    if (end >= clocks) end = last_pixel + h_total * v_total
    if (end >= clocks) end = clocks - 1
    for (c = 0; c <= end; c++) if (c in complaint) refuse("at clock " c ": " complaint[c])
    if (timed && (h_level != active || v_level != active)) refuse("a sync's polarity")
    if (timed) check_timing()
    for (frame = 0; frame < frames; frame++) write_frame(frame)
    print last_pixel, end
}
