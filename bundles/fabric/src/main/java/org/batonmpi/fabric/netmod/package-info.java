/** What the netmods on a tagged fabric share: choosing a provider, and keeping track of payloads. */
@NullMarked
package org.batonmpi.fabric.netmod;

import org.jspecify.annotations.NullMarked;
