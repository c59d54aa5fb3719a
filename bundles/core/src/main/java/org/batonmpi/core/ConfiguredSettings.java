package org.batonmpi.core;

import java.util.List;
import java.util.Map;
import org.batonmpi.core.util.Log;
import org.batonmpi.spi.SettingCatalog;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.DeviceProvider;
import org.batonmpi.spi.netmod.NetMod;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Gathers a session's settings from their sources, and checks them against what the bundles declare. */
final class ConfiguredSettings {
    private ConfiguredSettings() {}

    /** Reads the environment, system properties, framework properties and Config Admin; the later wins. */
    static Settings read(BundleContext context, Map<String, Object> configuration) {
        Settings settings = Settings.ofFramework(context);
        for (Map.Entry<String, Object> entry : configuration.entrySet()) {
            if (!isBookkeeping(entry.getKey())) {
                settings = settings.with(entry.getKey(), String.valueOf(entry.getValue()));
            }
        }
        return settings;
    }

    /** Does {@link #read}, and throws {@link DeviceException} for a bad value or a misspelt name. */
    static Settings readChecked(BundleContext context, Map<String, Object> configuration) {
        Settings settings = read(context, configuration);
        try {
            SettingCatalog.check(settings, context);
            for (String key : configuration.keySet()) {
                // Unlike a variable, a key under Baton's PID cannot be meant for other software.
                if (!isBookkeeping(key) && !SettingCatalog.of(context).declares(key)) {
                    Log.warn("the configuration of " + DeviceProvider.PID + " has the key " + key
                            + ", which has no effect until a bundle declares it");
                }
            }
        } catch (IllegalArgumentException e) {
            throw new DeviceException(DeviceException.Kind.OTHER, String.valueOf(e.getMessage()), e);
        }
        return settings;
    }

    /** Tells whether an open session's settings suit a netmod that has come late, and logs the reason if not. */
    static boolean suit(NetMod netmod, Settings settings, BundleContext context) {
        Bundle bundle = FrameworkUtil.getBundle(netmod.getClass());
        try {
            if (bundle != null) {
                SettingCatalog.checkBundle(settings, bundle, context);
            }
            return true;
        } catch (IllegalArgumentException e) {
            Log.warn("netmod " + netmod.name() + " is not used: " + e.getMessage());
            return false;
        }
    }

    /** Tells the properties that containers add to a configuration. */
    private static boolean isBookkeeping(String key) {
        for (String prefix : List.of("component.", "service.", "osgi.", "felix.", "org.apache.karaf.", ":", ".")) {
            if (key.startsWith(prefix)) {
                return true;
            }
        }
        return key.endsWith(".target");
    }
}
