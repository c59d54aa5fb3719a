package org.batonmpi.shell;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.batonmpi.spi.netmod.NetMod;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** The netmods in the framework, and their bundles. */
final class NetModServices {
    private NetModServices() {}

    /** Returns the version of each netmod's bundle, by the netmod's name. */
    static Map<String, String> versions(BundleContext context) {
        Map<String, String> versions = new TreeMap<>();
        forEach(
                context,
                (netmod, bundle) ->
                        versions.put(netmod.name(), bundle.getVersion().toString()));
        return versions;
    }

    /** Visits the netmods whose components activate. */
    static void forEach(BundleContext context, BiConsumer<NetMod, Bundle> visitor) {
        try {
            for (ServiceReference<NetMod> reference : context.getServiceReferences(NetMod.class, null)) {
                Bundle bundle = reference.getBundle();
                NetMod netmod = context.getService(reference);
                if (netmod != null) {
                    try {
                        visitor.accept(netmod, bundle);
                    } finally {
                        context.ungetService(reference);
                    }
                }
            }
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException("there is no filter", e);
        }
    }
}
