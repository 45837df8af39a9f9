package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.Finish;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.message.Attachment;
import freyalab.message.UserMessage;
import freyalab.provider.Transport;
import freyalab.session.FileStorage;
import freyalab.support.Cancellation;
import freyalab.tool.Approver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** A program that sends the whole agent one new photo in each turn. Its arguments are a home and the turns. */
final class PhotoTurns {
    private static final int PHOTO_BYTES = 5 * 1024 * 1024;

    private PhotoTurns() {}

    public static void main(String[] args) {
        var withPhoto = new AtomicInteger();
        Transport server = (uri, headers, body, timeout, cancellation) -> {
            withPhoto.addAndGet(body.length > PHOTO_BYTES ? 1 : 0);
            return new Answer();
        };
        var model = new Model(
                Endpoint.at(Endpoint.Protocol.OPENAI, "http://models.test/v1", Map.of()),
                "vision",
                Map.of("capabilities", List.of("image"), "contextWindow", 200_000));
        Parts parts = Parts.defaults()
                .withTransport(server)
                .withStorage(new FileStorage(Path.of(args[0], "data", "sessions")));

        int answers = 0;
        try (var freya = Freya.using(model).parts(parts).build();
                var session = freya.sessions().open("photos")) {
            for (int turn = 0; turn < Integer.parseInt(args[1]); turn++) {
                var prompt = new UserMessage("What is this?", List.of(photo(turn)));
                var outcome = freya.agent().run(session, prompt, text -> {}, Approver.NOBODY, new Cancellation());
                answers += outcome.finish() == Finish.STOP ? 1 : 0;
            }
        }
        System.out.println(answers + " answers, " + withPhoto + " requests with photos");
    }

    static Attachment photo(int number) {
        byte[] pixels = new byte[PHOTO_BYTES];
        new Random(number).nextBytes(pixels);
        return new Attachment(number + ".jpg", "image/jpeg", Base64.getEncoder().encodeToString(pixels), "");
    }

    private static final class Answer implements Transport.Response {
        private String rest = """
                data: {"choices":[{"delta":{"content":"A photo."},"finish_reason":"stop"}]}

                data: [DONE]

                """;

        @Override
        public int status() {
            return 200;
        }

        @Override
        public Map<String, String> headers() {
            return Map.of("content-type", "text/event-stream");
        }

        @Override
        public byte[] read(Duration timeout) {
            byte[] bytes = rest.getBytes(UTF_8);
            rest = "";
            return bytes;
        }

        @Override
        public void close() {}
    }
}
