/**
 * Large message transfer (LMT): the two halves of a rendezvous, which move the payload of an announced message by the
 * best means of the path of the day. Nothing here knows of matching.
 */
@NullMarked
package org.batonmpi.core.lmt;

import org.jspecify.annotations.NullMarked;
