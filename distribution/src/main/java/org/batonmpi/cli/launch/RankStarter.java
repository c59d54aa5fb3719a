package org.batonmpi.cli.launch;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Starts the process of a rank, with the command and the environment that it needs. */
final class RankStarter {
    private final RankJvm jvm;
    private final String classPath;
    private final Map<String, String> variables;

    RankStarter(RankJvm jvm, String classPath, Map<String, String> variables) {
        this.jvm = jvm;
        this.classPath = classPath;
        this.variables = variables;
    }

    Process start(Application application, int rank, int size, GroupDirectory files, boolean readsInput)
            throws IOException {
        List<String> command = new ArrayList<>(application.command());
        if (application.mpjArgumentsAt() >= 0) {
            command.addAll(
                    application.mpjArgumentsAt(), List.of(Integer.toString(rank), Integer.toString(size), "baton"));
        }
        if (command.getFirst().equals("java")) {
            command = jvm.command(classPath, command.subList(1, command.size()));
        }
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.redirectInput(readsInput ? Redirect.INHERIT : Redirect.from(new File("/dev/null")));
        if (application.directory() != null) {
            builder.directory(new File(application.directory()));
        }
        Map<String, String> environment = builder.environment();
        environment.putAll(variables);
        // A script that runs java gets this one.
        environment.put(
                "PATH",
                RankJvm.java().getParent() + File.pathSeparator + environment.getOrDefault("PATH", "/usr/bin:/bin"));
        environment.put("PMI_SOCKET", files.socket().toString());
        environment.put("PMI_RANK", Integer.toString(rank));
        environment.put("PMI_SIZE", Integer.toString(size));
        environment.put("PMI_JOB_DIRECTORY", files.path().toString());
        return builder.start();
    }
}
