package org.batonmpi.provider.portals;

import java.io.IOException;

/** What a call answers. Each prints as its name in the specification, and its meaning. */
public enum ReturnCode {
    OK("success"),
    ARG_INVALID("an argument is invalid"),
    CT_NONE_REACHED("no counter reached its threshold"),
    EQ_DROPPED("an event was lost"),
    EQ_EMPTY("there is no event"),
    FAIL("the call failed"),
    IGNORED("the call had no effect"),
    IN_USE("the resource is in use"),
    LIST_TOO_LONG("the list is at its limit"),
    NO_INIT("the library is not initialised"),
    NO_SPACE("the interface has no room"),
    PID_IN_USE("the PID is taken"),
    PT_FULL("the portal table is full"),
    PT_EQ_NEEDED("flow control needs an event queue"),
    PT_IN_USE("the portal is in use"),
    ABORTED("the call was aborted");

    private final String meaning;

    ReturnCode(String meaning) {
        this.meaning = meaning;
    }

    /**
     * Insists on success.
     *
     * @throws IOException naming the call and this code, unless it is {@link #OK}
     */
    public void check(String call) throws IOException {
        if (this != OK) {
            throw new IOException(call + " returned " + this);
        }
    }

    @Override
    public String toString() {
        return "PTL_" + name() + " (" + meaning + ")";
    }
}
