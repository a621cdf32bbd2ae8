#ifndef RC_BASE_VERSION_H
#define RC_BASE_VERSION_H

/* Part of every frame's fingerprint, so a change that alters pixels needs a new one. */
#define RC_VERSION "0.1.0"

#endif
