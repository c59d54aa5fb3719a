package org.batonmpi.provider.ucx;

import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the UCX provider. */
@DeclaresSettings
final class UcxSettings {
    static final Setting LIBRARY = Setting.text("ucx.library", "libucp.so.0", "The name or path of UCX's library");

    private UcxSettings() {}
}
