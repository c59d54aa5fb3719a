package org.batonmpi.core.vc;

import org.batonmpi.core.lmt.LmtCounters;
import org.batonmpi.core.memory.MappingCache;
import org.batonmpi.core.message.Matcher;
import org.batonmpi.core.message.Send;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.route.Router;
import org.batonmpi.core.stream.ReplayBudget;
import org.batonmpi.core.util.Pool;
import org.batonmpi.core.wire.Words;
import org.batonmpi.spi.ProcessId;

/**
 * The parts of a session that all its VCs use.
 *
 * @param incoming where the payload of an arriving control packet is read into
 */
public record SharedParts(
        ProcessId self,
        Progress progress,
        Router router,
        Matcher matcher,
        ReplayBudget replayBudget,
        MappingCache mappings,
        LmtCounters lmtCounters,
        Pool<Send> sends,
        Words incoming) {}
