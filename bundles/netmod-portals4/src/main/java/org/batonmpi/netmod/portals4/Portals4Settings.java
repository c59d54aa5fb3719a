package org.batonmpi.netmod.portals4;

import java.util.List;
import org.batonmpi.spi.DeclaresSettings;
import org.batonmpi.spi.Setting;

/** The settings of the portals4 netmod. */
@DeclaresSettings
final class Portals4Settings {
    static final Setting PROVIDER = Setting.choice(
            "portals4.provider", List.of("software", "libportals"), "The Portals interface under portals4");
    static final Setting ORIGIN_EVENTS =
            Setting.count("portals4.origin.events", 500, "Events that portals4 may await at once");

    private Portals4Settings() {}
}
