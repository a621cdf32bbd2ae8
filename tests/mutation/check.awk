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

function min(a, b) { return a < b ? a : b }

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

function vsync_end_after(c) { return after(vsync_ends, after(vsync_starts, c)) }

# These two put into line[frame, y] the clock of each line's first pixel, for the picture that follows clock c. They
# return its last pixel's, or 0 if vsync cuts it. Of the picture after the last frame they return the first pixel's.
function picture_by_syncs(frame, c,    y, pulse, start) {
    pulse = c
    for (y = 0; y < v_back; y++) pulse = after(hsync_starts, pulse)
    for (y = 0; y < height; y++) {
        start = after(hsync_ends, pulse) + h_back
        while (start < clocks && (pulse = after(hsync_starts, pulse)) < start) start = after(hsync_ends, pulse) + h_back
        line[frame, y] = start
        if (after(vsync_starts, c) < min(start + (frame < frames) * width, clocks)) return 0
        if (frame == frames) return start
        if (start + width > clocks) refuse("no picture")
        if (pulse < start + width) refuse("hsync cuts a line")
        if (y > 1 && start - line[frame, y - 1] != line[frame, 1] - line[frame, 0]) refuse("lines of unequal length")
    }
    return start + width - 1
}

function picture_by_enable(frame, c,    y, start, surplus) {
    c--
    for (y = 0; y < height; y++) {
        start = c < first && pin["enable", first] == 1 ? first : after(enable_starts, c)
        line[frame, y] = start
        if (frame == frames) return start
        if (y > 0 && after(vsync_starts, line[frame, 0]) < min(start + width, clocks)) return 0
        c = after(enable_ends, start)
        if (c == NEVER) refuse("no picture")
        surplus = start == first && pin["enable", first - 1] == 1 ? 16 : 0
        if (c - start < width || c - start > width + surplus) refuse("a line of " c - start " pixels")
        line[frame, y] = c - width
    }
    if (has_syncs && after(enable_starts, c) < after(vsync_starts, c - 1)) refuse("too many lines")
    return c - 1
}

# Sets last_pixel and end. A vsync pulse that cuts frame 0 short starts it again.
function find_pictures(    frame, c, last) {
    c = first - 1
    for (frame = 0; frame <= frames; frame += last > 0) {
        c = has_syncs ? vsync_end_after(c) : c + 1
        last = has_enable ? picture_by_enable(frame, c) : picture_by_syncs(frame, c)
        if (!last && frame > 0) refuse("vsync cuts a picture")
        if (last) c = last
    }
    last_pixel = line[frames - 1, height - 1] + width - 1
    end = last < clocks ? last - 1 : min(last_pixel + h_total * v_total, clocks - 1)
}

# Checks the time between two edges, in units of so many clocks, after adding `slack` clocks and rounding down.
# A time that the end of the run cuts short can only be too long.
function measure(what, from, to, wanted, unit, slack,    found) {
    if (from < settled || from > end) return
    found = int((min(to, end + 1) - from + slack) / unit)
    if (found > wanted || (found < wanted && to <= end + 1)) refuse(what " from clock " from " is " found ", not " wanted)
}

function check_timing(    i, c) {
    if (!settled) refuse("hsync is dead")
    for (i = 1; c = hsync_starts[i]; i++) {
        measure("the line", c, after(hsync_starts, c), h_total, 1)
        measure("hsync", c, after(hsync_ends, c), h_sync, 1)
    }
    for (i = 1; c = vsync_starts[i]; i++) {
        measure("the frame", c, after(vsync_starts, c), v_total, h_total, h_total / 2)
        measure("vsync", c, after(vsync_ends, c), v_sync, h_total, h_total / 2)
    }
    if (!has_enable) return
    for (i = 1; c = enable_starts[i]; i++) {
        measure("enable", c, after(enable_ends, c), width, 1)
        measure("the picture and front porch", c, after(hsync_starts, c), h_total - h_sync - h_back, 1)
    }
    for (i = 1; c = hsync_ends[i]; i++)
        if (after(enable_starts, c - 1) < after(hsync_ends, c))
            measure("the back porch", c, after(enable_starts, c - 1), h_back, 1)
    for (i = 1; c = vsync_ends[i]; i++)
        measure("the vertical back porch", c, after(enable_starts, c - 1), v_back, h_total)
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
    find_pictures()
    for (c = 0; c <= end; c++) if (c in complaint) refuse("at clock " c ": " complaint[c])
    if (timed && (h_level != active || v_level != active)) refuse("a sync's polarity")
    if (timed) check_timing()
    for (frame = 0; frame < frames; frame++) write_frame(frame)
    print last_pixel, end
}
