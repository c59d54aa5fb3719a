package org.batonmpi.provider.libportals;

import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the libportals provider. */
@DeclaresSettings
final class LibPortalsSettings {
    static final Setting LIBRARY =
            Setting.text("libportals.library", "libportals.so.4", "The name or path of libportals");

    private LibPortalsSettings() {}
}
