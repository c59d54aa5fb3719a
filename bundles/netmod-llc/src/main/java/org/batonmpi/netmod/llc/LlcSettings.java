package org.batonmpi.netmod.llc;

import java.util.List;
import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the llc netmod. */
@DeclaresSettings
final class LlcSettings {
    static final Setting PROVIDER = Setting.choice(
            "llc.provider", List.of("auto", "software", "libfabric", "libfabric-tcp"), "The fabric under llc");

    private LlcSettings() {}
}
