package org.batonmpi.provider.portals;

/** How an operation ended: {@code ptl_ni_fail_t}. Each prints as its name in the specification, and its meaning. */
public enum FailureType {
    OK("success"),
    UNDELIVERABLE("the target cannot be reached"),
    DROPPED("the target had no entry for the message"),
    PT_DISABLED("the target's portal is disabled"),
    PERM_VIOLATION("the target's entry is for another user"),
    OP_VIOLATION("the target's entry does not allow the operation"),
    NO_MATCH("no unexpected header matches"),
    SEGV("the memory is not accessible");

    private final String meaning;

    FailureType(String meaning) {
        this.meaning = meaning;
    }

    @Override
    public String toString() {
        return "PTL_NI_" + name() + " (" + meaning + ")";
    }
}
