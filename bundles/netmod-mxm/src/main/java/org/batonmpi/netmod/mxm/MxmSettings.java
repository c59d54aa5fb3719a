package org.batonmpi.netmod.mxm;

import java.util.List;
import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the mxm netmod. */
@DeclaresSettings
final class MxmSettings {
    static final Setting PROVIDER =
            Setting.choice("mxm.provider", List.of("auto", "software", "ucx", "ucx-tcp"), "The fabric under mxm");
    static final Setting THRESHOLD =
            Setting.size("mxm.threshold", "256KiB", "The size from which mxm sends through its matched queue");
    static final Setting BULK_CONNECT =
            Setting.onOff("mxm.bulk.connect", false, "Whether mxm connects to every rank at the start");
    static final Setting BULK_DISCONNECT =
            Setting.onOff("mxm.bulk.disconnect", false, "Whether mxm releases its connections all at once");

    private MxmSettings() {}
}
