//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.Freya;
import freyalab.agent.UserPipe;
import freyalab.ch05.poisonedhistory.PoisonedHistoryLab;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.scripted.AgentWords;
import freyalab.kit.scripted.Script;
import freyalab.kit.text.Table;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.provider.ModelException;
import freyalab.refusal.RefusalSearch;
import freyalab.refusal.SetAside;
import freyalab.session.Session;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Lets a tool read a word that the vendor refuses, and shows what becomes of the session.")
public class WedgedSession extends Experiment {
    private static final List<String> PROMPTS =
            List.of("I live in Bergen.", "Read the news.", "Hello?", "Where do I live?");

    @Option(names = "--word", description = "The word that the vendor refuses (default: ${DEFAULT-VALUE}).")
    String word = "uranium";

    record Turn(String prompt, boolean answered, String reply, int probes, List<String> setAside) {}

    record Run(String version, long answered, int probes, List<Turn> turns) {}

    public static void main(String[] args) {
        launch(new WedgedSession(), args);
    }

    @Override
    protected void run(Report report) {
        require(!word.isBlank(), "--word takes a word");
        List<Run> runs = versionsWith(PoisonedHistoryLab.LAB, "BlamesThePrompt").stream()
                .map(this::converse)
                .toList();
        report.data("runs", runs);
        for (Run run : runs) {
            report.heading(run.version() + ": a scripted vendor refuses any request with \"" + word + "\"");
            var table = new Table("the user says", "the user sees", "probes", "set aside");
            for (Turn turn : run.turns()) {
                table.row(turn.prompt(), turn.reply(), turn.probes(), String.join(", ", turn.setAside()));
            }
            report.table(table);
        }
        report.next("./lab run WedgedSession --word Hello", "./lab start poisoned-history");
    }

    private Run converse(Version<RefusalSearch> version) {
        var agent = new InMemoryAgent(WedgedSession::reply).with(PoisonedHistoryLab.LAB, version);
        var vendor = agent.provider().moderating(word).recording();
        Tool news = Tool.of(
                "news", "Reads today's news.", Parameters.NONE, (arguments, context) -> "A uranium mine opens.");
        var turns = new ArrayList<Turn>();
        try (Freya freya = agent.using(vendor.model()).tools(news).build();
                Session session = freya.sessions().open("wedged")) {
            var setAside = new ArrayList<String>();
            freya.bus().on(SetAside.TOPIC, part -> setAside.add(part.what()));
            for (String prompt : PROMPTS) {
                int before = vendor.probes().size();
                String reply;
                boolean answered = true;
                try {
                    reply = freya.agent().run(session, prompt, UserPipe.NONE).text();
                } catch (ModelException e) {
                    answered = false;
                    reply = "error " + e.status() + " (" + e.kind().id() + ")";
                }
                turns.add(new Turn(prompt, answered, reply, vendor.probes().size() - before, List.copyOf(setAside)));
                setAside.clear();
            }
        }
        return new Run(
                version.name(),
                turns.stream().filter(Turn::answered).count(),
                vendor.probes().size(),
                turns);
    }

    /** The scripted model knows where the user lives only if the request says so. */
    private static AssistantMessage reply(Request request) {
        List<String> texts = request.messages().stream().map(Message::content).toList();
        String last = AgentWords.withoutClock(texts.get(texts.size() - 1));
        if (last.endsWith("Read the news.")) {
            return Script.call("news", "{}");
        }
        if (last.endsWith("Where do I live?")) {
            return new AssistantMessage(texts.contains(PROMPTS.get(0)) ? "In Bergen." : "I do not know.");
        }
        return new AssistantMessage(last.contains("left out") ? "I could not read it." : "Noted.");
    }
}
