package org.batonmpi.pmi;

import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the clients of launchers. */
@DeclaresSettings
final class PmiSettings {
    static final Setting PMIX_LIBRARY =
            Setting.text("pmix.library", "libpmix.so.2", "The name or path of the PMIx client library");

    private PmiSettings() {}
}
