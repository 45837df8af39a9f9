//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.ch01.statelesshistory.Replay;
import freyalab.ch01.statelesshistory.StatelessHistoryLab;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.UserMessage;
import freyalab.provider.Transport;
import freyalab.token.BpeTokenCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Holds a short conversation, and shows the body of each request.")
public class GoldfishMemory extends Experiment {
    private static final Pattern NAME = Pattern.compile("(?i)(?:my name is |我叫)(?!什么)([\\p{L}\\p{N} ]+)");
    private static final BpeTokenCounter TOKENS = new BpeTokenCounter(EncodingType.CL100K_BASE);

    @Option(names = "--say", description = "A turn of your own; repeat it up to 20 times.")
    List<String> said = List.of("My name is Goldie.", "I live by the sea.", "What is my name?");

    /** {@code template} is the request as the one string that a ChatML model reads. */
    record Turn(String user, int userTokens, String body, String template, long promptTokens, String reply) {}

    record Run(String version, List<Turn> turns) {}

    public static void main(String[] args) {
        launch(new GoldfishMemory(), args);
    }

    @Override
    protected void run(Report report) {
        require(said.size() <= 20, "--say can be given 20 times at most");
        require(
                said.stream().allMatch(text -> !text.isBlank() && text.length() <= 200),
                "--say takes 1 to 200 characters");
        List<Run> runs =
                versions(StatelessHistoryLab.LAB).stream().map(this::converse).toList();
        report.data("runs", runs);
        report.line(
                "The model is scripted: it says any name that it finds in the request after \"my name is\" or \"我叫\".");
        for (Run run : runs) {
            report.heading(run.version());
            for (Turn turn : run.turns()) {
                report.line("you:   %s\n  POST %s", quote(turn.user()), turn.body());
                report.line("model: %s  (it read %d tokens)\n", quote(turn.reply()), turn.promptTokens());
            }
        }
        report.heading("The reference's last request, as a ChatML template flattens it for the model");
        report.line("%s", runs.get(runs.size() - 1).turns().get(said.size() - 1).template());
        report.next("./lab run GoldfishMemory --say '我叫小鱼。' --say '我叫什么？'", "./lab start stateless-history");
    }

    private Run converse(Version<Replay> version) {
        var bodies = new ArrayList<String>();
        var agent = new InMemoryAgent(GoldfishMemory::scriptedReply)
                .wrap(Transport.SLOT, vendor -> (uri, headers, body, timeout, cancellation) -> {
                    bodies.add(new String(body, UTF_8));
                    return vendor.post(uri, headers, body, timeout, cancellation);
                });
        var stored = new ArrayList<Message>(List.of(new SystemMessage("Be brief.")));
        var turns = new ArrayList<Turn>();
        for (String text : said) {
            stored.add(new UserMessage(text));
            var request = new Request(version.create().replay(stored), List.of(), Map.of());
            Reply reply = agent.send(agent.provider().model(), request);
            stored.add(reply.message());
            long tokens = Objects.requireNonNull(reply.usage()).prompt();
            turns.add(new Turn(
                    text,
                    TOKENS.count(text),
                    bodies.get(turns.size()),
                    flattened(request),
                    tokens,
                    reply.message().content()));
        }
        return new Run(version.name(), turns);
    }

    private static AssistantMessage scriptedReply(Request request) {
        return new AssistantMessage(request.messages().stream()
                .filter(UserMessage.class::isInstance)
                .flatMap(message -> NAME.matcher(message.content()).results())
                .reduce((earlier, later) -> later)
                .map(name -> "You are " + name.group(1) + ".")
                .orElse("I don't know your name."));
    }

    private static String flattened(Request request) {
        var text = new StringBuilder();
        request.messages()
                .forEach(message ->
                        text.append("<|im_start|>" + message.role() + "\n" + message.content() + "<|im_end|>\n"));
        return text + "<|im_start|>assistant";
    }
}
