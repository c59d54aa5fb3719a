package org.batonmpi.spi;

import java.util.List;

/** The one table of settings. {@link Settings} reads their values. */
public enum Setting {
    NETMOD("netmod", Kind.TEXT, "auto", "The netmod to use wherever it reaches; auto takes the cheapest for each peer"),
    OFFLOAD("offload", Kind.CHOICE, "auto|on|off", "Whether netmods that can match tags are lent receives"),
    INTERFACE(
            "interface", Kind.TEXT, "auto", "The network interface or subnet (CIDR) that other hosts reach a rank on"),
    ROUTE_TIMEOUT("route.timeout", Kind.DURATION, "60s", "How long operations wait for a peer that no netmod reaches"),
    LINK_TIMEOUT("link.timeout", Kind.DURATION, "3s", "How long a network path may be silent before it is replaced"),
    UNEXPECTED_BUDGET("unexpected.budget", Kind.SIZE, "32MiB", "Memory for messages that arrive before their receive"),
    SHM_DIRECTORY("shm.directory", Kind.TEXT, "/dev/shm", "Where files of shared memory are made"),
    PORTALS4_PROVIDER("portals4.provider", Kind.CHOICE, "software|libportals", "The Portals interface under portals4"),
    PORTALS4_ORIGIN_EVENTS("portals4.origin.events", Kind.COUNT, "500", "Events that portals4 may await at once"),
    MXM_PROVIDER("mxm.provider", Kind.CHOICE, "auto|software|ucx|ucx-tcp", "The fabric under mxm"),
    MXM_THRESHOLD("mxm.threshold", Kind.SIZE, "256KiB", "The size from which mxm sends through its matched queue"),
    MXM_BULK_CONNECT("mxm.bulk.connect", Kind.SWITCH, "off", "Whether mxm connects to every rank at the start"),
    MXM_BULK_DISCONNECT("mxm.bulk.disconnect", Kind.SWITCH, "off", "Whether mxm releases its connections all at once"),
    LLC_PROVIDER("llc.provider", Kind.CHOICE, "auto|software|libfabric|libfabric-tcp", "The fabric under llc"),
    UCX_LIBRARY("ucx.library", Kind.TEXT, "libucp.so.0", "The name or path of UCX's library"),
    LIBFABRIC_LIBRARY("libfabric.library", Kind.TEXT, "libfabric.so.1", "The name or path of libfabric"),
    LIBPORTALS_LIBRARY("libportals.library", Kind.TEXT, "libportals.so.4", "The name or path of libportals"),
    PMIX_LIBRARY("pmix.library", Kind.TEXT, "libpmix.so.2", "The name or path of the PMIx client library"),
    MPJ_ARGUMENTS("mpj.arguments", Kind.SWITCH, "off", "Whether main gets MPJ Express's three leading arguments");

    /** The form of a setting's value. */
    public enum Kind {
        /** Any text. */
        TEXT,
        /** One of {@link Setting#choices}, in any letter case. */
        CHOICE,
        /** On or off; also true, yes, 1 and their opposites. */
        SWITCH,
        /** A whole number above zero. */
        COUNT,
        /** Bytes, with an optional binary unit: 64k, 32 MiB, 1GB. */
        SIZE,
        /** A time with a unit: 500ms, 3 s, 2min. A bare number is seconds. */
        DURATION
    }

    private final String key;
    private final Kind kind;
    private final String values;
    private final String description;

    Setting(String key, Kind kind, String values, String description) {
        this.key = key;
        this.kind = kind;
        this.values = values;
        this.description = description;
    }

    /** Returns the name in Config Admin, such as {@code route.timeout}. */
    public String key() {
        return key;
    }

    /** Returns the system or framework property, such as {@code baton.route.timeout}. */
    public String property() {
        return "baton." + key;
    }

    /** Returns the environment variable, such as {@code BATON_ROUTE_TIMEOUT}. */
    public String variable() {
        return "BATON_" + name();
    }

    /** Returns the option of {@code baton run}, such as {@code --route-timeout}. */
    public String flag() {
        return "--" + key.replace('.', '-');
    }

    /** Returns the form of the value. */
    public Kind kind() {
        return kind;
    }

    /** Returns the values of a {@link Kind#CHOICE}, the default first. */
    public List<String> choices() {
        return List.of(values.split("\\|"));
    }

    /** Returns the value that holds when none is given. */
    public String defaultValue() {
        return choices().getFirst();
    }

    /** Returns one sentence for users. */
    public String description() {
        return description;
    }
}
