package org.batonmpi.provider.libfabric;

import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the libfabric provider. */
@DeclaresSettings
final class LibfabricSettings {
    static final Setting LIBRARY = Setting.text("libfabric.library", "libfabric.so.1", "The name or path of libfabric");

    private LibfabricSettings() {}
}
