/** Routes: choosing a netmod for each pair, connecting it, and moving the pair's streams from path to path. */
@NullMarked
package org.batonmpi.core.route;

import org.jspecify.annotations.NullMarked;
