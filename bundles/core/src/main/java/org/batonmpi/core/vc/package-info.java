/**
 * Virtual connections (VCs). A VC puts together everything that this process keeps for one peer, hands arriving packets
 * to the right part, and sees to the end of the pair: its closing, or the peer's failure.
 */
@NullMarked
package org.batonmpi.core.vc;

import org.jspecify.annotations.NullMarked;
