package org.batonmpi.fabric.netmod;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.batonmpi.fabric.device.RdmaDevices;
import org.batonmpi.provider.fabric.FabricProvider;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.jspecify.annotations.Nullable;

/**
 * The providers of one netmod, and what the settings make of them.
 *
 * @param netmod the netmod's name
 * @param choice the setting that picks: {@code auto}, {@code software}, the library's name, or that with {@code -tcp}
 * @param libraryName the native provider's name
 * @param library the native provider, if its bundle is present
 * @param devices the host's
 */
public record ProviderSelector(
        String netmod,
        Setting choice,
        FabricProvider software,
        String libraryName,
        @Nullable FabricProvider library,
        RdmaDevices devices) {
    /** Returns the media that the settings allow on this machine, the best first. It loads nothing. */
    List<Medium> media(Settings settings) {
        return media(settings, startsOnNetMod(settings));
    }

    private boolean startsOnNetMod(Settings settings) {
        return settings.text(Setting.NETMOD).equals(netmod);
    }

    private List<Medium> media(Settings settings, boolean startsOnNetMod) {
        String chosen = settings.text(choice);
        if (chosen.equals("software")) {
            return List.of(Medium.LINKS);
        }
        if (chosen.endsWith("-tcp")) {
            return List.of(Medium.TCP);
        }
        List<Medium> media = new ArrayList<>();
        // The libraries' shared memory can leak when a rank is killed, and the core may fall back on any netmod
        // unasked.
        if (startsOnNetMod || chosen.equals(libraryName)) {
            media.add(Medium.SHARED_MEMORY);
        }
        if (!devices.all().isEmpty()) {
            media.add(Medium.RDMA);
        }
        if (chosen.equals("auto")) {
            media.add(Medium.LINKS);
        }
        return media;
    }

    FabricProvider of(Medium medium) throws IOException {
        FabricProvider provider = medium == Medium.LINKS ? software : library;
        if (provider == null) {
            throw new IOException("the bundle org.batonmpi.provider." + libraryName + " is not active");
        }
        return provider;
    }

    /** Returns the cost of a medium: above that of the shm and tcp netmods, except for RDMA. That costs least on the library that suits the device. */
    int cost(Medium medium, boolean sameHost, Settings settings) {
        return switch (medium) {
            case SHARED_MEMORY -> sameHost ? 400 : NetMod.UNREACHABLE;
            case RDMA -> devices.all().isEmpty() || devices.allowedBy(settings).suit(libraryName) ? 2_000 : 2_500;
            case TCP -> 14_000;
            case LINKS -> sameHost ? 400 : 12_000;
        };
    }

    /** See {@link NetMod#estimateCost}. */
    public int estimateCost(boolean sameHost, Settings settings) {
        int least = NetMod.UNREACHABLE;
        for (Medium medium : media(settings)) {
            if (medium == Medium.LINKS || library != null) {
                least = Math.min(least, cost(medium, sameHost, settings));
            }
        }
        return least;
    }

    /** See {@link NetMod#describe}. It names the provider of a job that starts on the netmod. */
    public NetModInfo describe(Settings settings, List<String> capabilities) {
        List<String> usable = new ArrayList<>();
        Set<String> notes = new LinkedHashSet<>();
        List<Medium> media = media(settings, true);
        for (Medium medium : media) {
            try {
                usable.add(of(medium).probe(settings, medium));
                if (!media(settings).contains(medium)) {
                    notes.add(usable.getLast() + " needs --netmod " + netmod + " or --" + netmod + "-provider "
                            + libraryName);
                }
            } catch (IOException e) {
                notes.add(String.valueOf(e.getMessage()));
            }
        }
        if (media.contains(Medium.SHARED_MEMORY) && !media.contains(Medium.RDMA)) {
            notes.add("no RDMA device with an active link in " + RdmaDevices.SYSFS);
        }
        for (int i = 1; i < usable.size(); i++) {
            notes.add("where that does not reach: " + usable.get(i));
        }
        return new NetModInfo(
                !usable.isEmpty(), usable.isEmpty() ? "none" : usable.getFirst(), capabilities, List.copyOf(notes));
    }
}
