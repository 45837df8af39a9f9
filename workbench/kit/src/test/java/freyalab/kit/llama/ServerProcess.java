package freyalab.kit.llama;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A model server that runs as a child process, on loopback. */
record ServerProcess(Process process, int port) {
    private static final int POLLS = 1200;

    /** Returns once the route answers. The log goes into the command's folder. */
    static ServerProcess start(ProcessBuilder command, int port, String healthRoute)
            throws IOException, InterruptedException {
        Path log = command.directory().toPath().resolve("server.log");
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        var server = new ServerProcess(process, port);
        for (int poll = 0; poll < POLLS && !process.waitFor(100, TimeUnit.MILLISECONDS); poll++) {
            if (server.answers(healthRoute)) {
                return server;
            }
        }
        server.kill();
        throw new IOException(command.command() + " did not start:\n" + new String(Files.readAllBytes(log), UTF_8));
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            return socket.getLocalPort();
        }
    }

    private boolean answers(String route) {
        try {
            var connection = (HttpURLConnection)
                    URI.create(baseUrl()).resolve(route).toURL().openConnection();
            connection.setReadTimeout(5000);
            return connection.getResponseCode() == 200;
        } catch (IOException notYet) {
            return false;
        }
    }

    String baseUrl() {
        return "http://127.0.0.1:" + port + "/v1";
    }

    /** As {@code kill -9} does, with the processes that it started. Returns once the server is gone. */
    void kill() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
