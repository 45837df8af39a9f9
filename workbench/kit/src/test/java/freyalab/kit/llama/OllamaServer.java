package freyalab.kit.llama;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real {@code ollama} from PATH, with its default window, that serves {@link TinyModel}s. */
final class OllamaServer implements AutoCloseable {
    static final int WINDOW = 4096;

    /** Ollama gives tools only to a model whose template mentions them, and reads the calls' format from it. */
    private static final String MODELFILE = """
            FROM ./%s.gguf
            PARAMETER num_thread 1
            TEMPLATE \"""{{ if .Tools }}<|im_start|>system
            Tools: {{ range .Tools }}{{ .Function }}{{ end }}<|im_end|>
            {{ end }}{{ range .Messages }}<|im_start|>{{ .Role }}
            {{ .Content }}{{ if .ToolCalls }}<tool_call>
            {{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
            {{ end }}</tool_call>{{ end }}<|im_end|>
            {{ end }}<|im_start|>assistant
            \"""
            """;

    private final Path folder;
    private final int port = ServerProcess.freePort();
    private final ServerProcess server;

    OllamaServer(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        this.server = ServerProcess.start(ollama("serve"), port, "/api/version");
    }

    /** Adds a model that says these pieces. It has no setting, as when a user names it on the command line. */
    Model create(String name, List<String> pieces) throws IOException, InterruptedException {
        TinyModel.write(folder.resolve(name + ".gguf"), pieces);
        Files.writeString(folder.resolve("Modelfile"), MODELFILE.formatted(name));
        Process create = ollama("create", name).redirectErrorStream(true).start();
        String output = new String(create.getInputStream().readAllBytes(), UTF_8);
        if (create.waitFor() != 0) {
            throw new IOException("ollama create failed:\n" + output);
        }
        return new Model(Endpoint.at(Endpoint.Protocol.OPENAI, server.baseUrl(), Map.of()), name, Map.of());
    }

    private ProcessBuilder ollama(String... arguments) {
        var command = new ProcessBuilder("ollama").directory(folder.toFile());
        command.command().addAll(List.of(arguments));
        Map<String, String> env = command.environment();
        env.keySet().removeIf(name -> name.startsWith("OLLAMA_"));
        env.put("HOME", folder.toString());
        env.put("OLLAMA_HOST", "127.0.0.1:" + port);
        env.put("OLLAMA_NO_CLOUD", "1");
        return command;
    }

    @Override
    public void close() {
        server.kill();
    }
}
