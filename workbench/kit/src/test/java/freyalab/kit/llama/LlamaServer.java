package freyalab.kit.llama;

import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real {@code llama-server} from PATH, on loopback, that serves a {@link TinyModel}. */
final class LlamaServer implements AutoCloseable {
    /** In the model's own tokens, of which a prompt takes about one for each byte. */
    static final int WINDOW = 16_384;

    /** The pieces of a model that answers everything by asking to read {@code notes.txt}. */
    static final List<String> READS_NOTES = List.of(
            "<tool_call>",
            "\n{\"name\": \"read_file\", ",
            "\"arguments\": {\"path\": ",
            "\"notes",
            ".txt\"}}\n",
            "</tool_call>");

    /** What it speaks, and Ollama too. */
    static final List<Protocol> PROTOCOLS = List.of(Protocol.OPENAI, Protocol.ANTHROPIC);

    private final ServerProcess server;

    private LlamaServer(ServerProcess server) {
        this.server = server;
    }

    /** Returns once the server answers. Its model and its log go into a new folder inside the given one. */
    static LlamaServer start(Path scratch, List<String> pieces, String... flags)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "llama");
        TinyModel.write(folder.resolve("tiny.gguf"), pieces);
        int port = ServerProcess.freePort();
        String command = "llama-server --model tiny.gguf --host 127.0.0.1 --port " + port + " --ctx-size " + WINDOW
                + " --parallel 1 --threads 1 --jinja --offline " + String.join(" ", flags);
        var builder = new ProcessBuilder(command.split(" ")).directory(folder.toFile());
        return new LlamaServer(ServerProcess.start(builder, port, "/health"));
    }

    String baseUrl() {
        return server.baseUrl();
    }

    Model model(String provider) {
        return model(provider, Protocol.OPENAI);
    }

    Model model(String provider, Protocol protocol) {
        var endpoint = new Endpoint(provider, protocol, baseUrl(), "", "no setting");
        return new Model(endpoint, "tiny", Map.of("contextWindow", WINDOW));
    }

    /** As {@code kill -9} does. Returns once the server is gone. */
    void kill() {
        server.kill();
    }

    @Override
    public void close() {
        kill();
    }
}
