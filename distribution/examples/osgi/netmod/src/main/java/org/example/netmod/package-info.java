/** An example of a netmod, built against Baton's SPI alone. */
@NullMarked
package org.example.netmod;

import org.jspecify.annotations.NullMarked;
