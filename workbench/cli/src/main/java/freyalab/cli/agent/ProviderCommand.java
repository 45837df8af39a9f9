package freyalab.cli.agent;

import freyalab.config.Model;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.kit.text.StandardOutput;
import freyalab.kit.text.UsageException;
import freyalab.support.FreyaException;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "provider", description = "Serve the scripted provider to any OpenAI, Gemini or Anthropic client.")
final class ProviderCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1. Default: any that is free.")
    int port;

    @Option(
            names = "--context-window",
            paramLabel = "N",
            description = "Its window in tokens. Default: ${DEFAULT-VALUE}.")
    int window = Model.DEFAULT_WINDOW;

    @Option(names = "--moderate", paramLabel = "WORD", description = "Refuse every request that holds this word.")
    String[] forbiddenWords = {};

    @Option(names = "--strict-history", description = "Refuse a history with an invalid tool name or call id.")
    boolean strictHistory;

    @Option(names = "--silent-cut", paramLabel = "N", description = "Read only N tokens of a request, and answer.")
    int silentCut;

    @Option(names = "--body-limit", paramLabel = "BYTES", description = "Refuse a larger request. Default: 32 MiB.")
    int bodyLimit = ScriptedProvider.MAX_REQUEST_BYTES;

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new UsageException("--port must be from 0 to 65535");
        }
        try (var server = ScriptedServer.start(provider(), port)) {
            System.out.println(server.baseUrl());
            StandardOutput.requireWritten();
            System.err.println("Its replies are scripted. Any key and model name will do. Ctrl-C stops it.");
            new CountDownLatch(1).await();
            return 0;
        }
    }

    private ScriptedProvider provider() {
        if (window < 1) {
            throw new UsageException("--context-window must be at least 1");
        }
        try {
            return ScriptedProvider.demo()
                    .window(window)
                    .moderating(forbiddenWords)
                    .strictHistory(strictHistory)
                    .silentCut(silentCut)
                    .bodyLimit(bodyLimit);
        } catch (FreyaException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
