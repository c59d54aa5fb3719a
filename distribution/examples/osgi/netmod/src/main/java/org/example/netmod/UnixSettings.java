package org.example.netmod;

import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of this bundle. */
@DeclaresSettings
final class UnixSettings {
    static final Setting COST =
            Setting.count("unix.cost", 5_000, "The cost of unix in nanoseconds; below 100 it is chosen before shm");

    private UnixSettings() {}
}
