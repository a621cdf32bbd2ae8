// The results as page.c writes them, for `make lint-page`. This file is not part of the page.

/**
 * @typedef {Record<"x" | "y", number>} Point
 * @typedef {Record<"width" | "height", number>} Size
 * @typedef {"match" | "mismatch" | "error"} Status
 * @typedef {"expected" | "actual" | "marks"} PictureKey
 * @typedef {Partial<Record<PictureKey, string>>} Pictures  PNGs in data: addresses
 * @typedef {Partial<Record<"reproduce" | "accept" | "refusal", string>>} Commands
 * @typedef {Record<string, number | string | boolean | number[] | null>} Figures
 * @typedef {{path: string, feeds_video: boolean | null}} Unknown
 * @typedef {{mode?: string, horizontal?: Figures, vertical?: Figures}} Timing
 */

/**
 * @typedef {object} FrameResult
 * @property {string} name
 * @property {string} status
 * @property {string} kind
 * @property {string} [message]
 * @property {number} pixels
 * @property {number} unknown
 * @property {number} [ignored]
 * @property {Point} [first]
 * @property {Point & Size} [box]
 * @property {number[]} [expected_size]
 * @property {number[]} [actual_size]
 * @property {Pictures} [pictures]
 * @typedef {FrameResult & Commands} Frame
 */

/**
 * @typedef {object} Evidence
 * @property {Status} status
 * @property {string} name
 * @property {string} goal
 * @property {Record<string, number>} counts
 * @property {string[]} warnings
 * @property {number} [tolerance]
 * @property {number} [max_pixels]
 */

/**
 * @typedef {object} CaseResult
 * @property {string} run
 * @property {string} [message]
 * @property {string} [error]
 * @property {number} total
 * @property {number} failures
 * @property {Record<string, number>} kinds
 * @property {Frame[]} frames  the failing ones that the page describes
 * @property {Commands} commands
 * @property {number[]} [bits]
 * @property {boolean} [ignore_hidden_color]
 * @property {string[]} [ignored_regions]
 * @property {Unknown[]} [unknown_registers]
 * @property {Unknown[]} [unknown_memories]
 * @property {Timing} [timing]
 * @typedef {"tmds" | "stream" | "framebuffer" | "lcd" | "dump"} Measured
 * @typedef {Evidence & CaseResult & Partial<Record<Measured, Figures>>} Case
 */

/**
 * @typedef {object} RunResult
 * @property {string} command
 * @property {number} warning_count
 * @property {number} shard
 * @property {number} shards
 * @property {number} picture_bytes
 * @property {number} pictured_frames
 * @property {Case[]} cases
 * @typedef {Evidence & RunResult} Results
 */
