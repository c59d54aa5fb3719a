package org.batonmpi.spi.netmod;

import java.util.List;

/**
 * What a netmod can do on this machine.
 *
 * @param available whether an endpoint can be opened
 * @param provider what it would run on, such as {@code UCX 1.13.1}
 * @param capabilities short phrases, such as {@code LMT by get}
 * @param notes what else was found, and why something is unavailable
 */
public record NetModInfo(boolean available, String provider, List<String> capabilities, List<String> notes) {}
