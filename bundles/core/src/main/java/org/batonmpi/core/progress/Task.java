package org.batonmpi.core.progress;

import org.batonmpi.core.util.Node;
import org.batonmpi.jit.DontInline;

/**
 * Work that is put off until netmods may be called. Packet handlers run inside a netmod's poll, so they only note what
 * must be sent and schedule a task, which runs before the lock is next released.
 */
public final class Task {
    /** The work itself. */
    public interface Action {
        /** Does what can be done now, and tells whether that was everything. If not, it runs again after each poll. */
        boolean run();
    }

    final Node<Task> node = new Node<>(this);

    private final Poller poller;
    private final Action action;
    private boolean listed;
    private boolean due;

    public Task(Poller poller, Action action) {
        this.poller = poller;
        this.action = action;
    }

    /** Makes the action run, again if it is running now. It allocates nothing. */
    @DontInline
    public void schedule() {
        due = true;
        if (!listed) {
            listed = true;
            poller.list(this);
        }
    }

    /** Runs the action, and tells whether the task has left the list. */
    boolean run() {
        boolean finished;
        do {
            due = false;
            finished = action.run();
        } while (due);
        listed = !finished;
        return finished;
    }
}
