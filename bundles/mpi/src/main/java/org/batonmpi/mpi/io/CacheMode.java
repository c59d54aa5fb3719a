package org.batonmpi.mpi.io;

import java.util.Locale;
import java.util.Map;

/** How a rank keeps its host's cache from hiding or undoing what ranks on other hosts write. */
enum CacheMode {
    /** Not a mode, but the request to choose one by the file system. */
    AUTOMATIC,
    /** It does nothing, since the file system keeps its caches coherent. */
    CACHED,
    /** Every read, write and question about the size goes to the server. This needs no locks. */
    DIRECT,
    /** An access locks its pages, drops the cache, and flushes what it wrote before it unlocks. */
    LOCKED;

    static final String HINT = "cache_mode";

    /** Not the hint's key, so that one file's hints can be given to a file on another file system. */
    static final String IN_USE = "cache_mode_in_use";

    static CacheMode askedIn(Map<String, String> hints) {
        String text = hints.getOrDefault(HINT, AUTOMATIC.word());
        for (CacheMode mode : values()) {
            if (mode.word().equalsIgnoreCase(text.strip())) {
                return mode;
            }
        }
        throw Hints.bad(HINT, text, "automatic, cached, direct or locked");
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
