package org.batonmpi.provider.libfabric;

import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the libfabric provider. */
@DeclaresSettings
final class LibfabricSettings {
    static final Setting LIBRARY = Setting.text("libfabric.library", "libfabric.so.1", "The name or path of libfabric");
    static final Setting PROVIDER = Setting.text(
            "libfabric.provider", "auto", "The provider of libfabric that drives RDMA, such as verbs or efa");

    private LibfabricSettings() {}
}
