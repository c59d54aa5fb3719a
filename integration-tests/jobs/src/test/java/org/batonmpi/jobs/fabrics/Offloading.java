package org.batonmpi.jobs.fabrics;

import org.batonmpi.harness.Command;
import org.batonmpi.harness.Tools;

/** The providers on which a job can have receive offload on. */
public enum Offloading {
    SOFTWARE,
    NATIVE;

    /** Returns the job's options, or ends the test where a library is missing. */
    public String[] options() {
        if (this == SOFTWARE) {
            return new String[] {"--offload=on", "--mxm-provider=software", "--llc-provider=software"};
        }
        String info = Command.baton("info").run().assertSuccess().out();
        Tools.require(info.matches("(?s)(?=.*UCX [\\d.]+ over).*libfabric [\\d.]+ over.*"), info);
        // The shared memory of libfabric 1.x takes no loans.
        return new String[] {"--offload=on", "--mxm-provider=ucx", "--llc-provider=libfabric-tcp", "--interface=lo"};
    }
}
