package freyalab.cli.agent;

import freyalab.cli.Names;
import freyalab.config.Model;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.proxy.ModelHealth;
import freyalab.session.Session;
import freyalab.session.SessionState;
import freyalab.support.Cancellation;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** The slash commands, and the session that they act on. */
final class ChatCommands {
    static final List<String> NAMES = List.of("/help", "/new", "/model", "/context", "/compact", "/exit");

    private static final String HELP = """
            /new [ID]      Start a new session, or switch to that one
            /model [NAME]  List the models and their health, or ask that one first
            /context       Show how full the window is, and what this session has cost
            /compact       Summarise all but the last turn now
            /exit          End the chat, as Ctrl-D does
            Ctrl-C stops an answer, and keeps what has arrived.""";

    private final Launch.Running running;
    private Session session;

    ChatCommands(Launch.Running running, Optional<String> sessionId) {
        this.running = running;
        this.session = running.open(sessionId.orElseGet(ChatCommands::freshId));
    }

    Session session() {
        return session;
    }

    /** A line that starts with a path, such as {@code /etc/hosts}, is a prompt. */
    static boolean isCommand(String line) {
        return line.strip().matches("/[a-zA-Z]+(\\s.*)?");
    }

    void run(String line, Cancellation cancellation) {
        String[] words = line.strip().split("\\s+", 2);
        Optional<String> argument = words.length == 2 ? Optional.of(words[1]) : Optional.empty();
        switch (Names.pick("command", words[0], NAMES, name -> name)) {
            case "/new" -> switchTo(argument.orElseGet(ChatCommands::freshId));
            case "/model" -> argument.ifPresentOrElse(this::prefer, this::listModels);
            case "/context" -> context();
            case "/compact" -> compact(cancellation);
            default -> print(HELP);
        }
    }

    private static String freshId() {
        return Text.format(
                "chat-%tY%<tm%<td-%<tH%<tM%<tS-%04x",
                LocalDateTime.now(ZoneId.systemDefault()),
                ThreadLocalRandom.current().nextInt(0x10000));
    }

    private void switchTo(String id) {
        Session next = running.open(id);
        session.close();
        session = next;
        print(Text.format("Session %s (%,d messages).", id, next.transcript().size()));
    }

    private void prefer(String name) {
        Model model = running.setup()
                .config()
                .find(name)
                .orElseThrow(() -> new UsageException("no model " + name + " is configured; /model lists them"));
        session.update(state -> state.withModel(model.key()));
        print("This session now asks " + model.key() + " first.");
    }

    private void listModels() {
        String first = running.setup().firstModel(session).key();
        var table = new Table();
        for (ModelHealth health : running.freya().health()) {
            String state = health.state().name().toLowerCase(Locale.ROOT);
            table.row(health.model().equals(first) ? "*" : "", health.model(), state, health.reason());
        }
        print(table.toString());
    }

    private void context() {
        SessionState state = session.state();
        print(UsageText.gauge(running.freya().agent().gauge(session)));
        print(Text.format(
                "The model is told the last %,d of %,d messages.",
                session.history().messages().size(), session.transcript().size()));
        String summary = session.history().snapshot().summary();
        if (!summary.isEmpty()) {
            print("Summary of the rest: " + summary);
        }
        print("Spent in this session: " + UsageText.spent(state.usage(), state.cost()) + ".");
        print("Workspace: " + running.home().workspace());
    }

    // A pass that did something is reported through the bus, like any other.
    private void compact(Cancellation cancellation) {
        if (running.freya().agent().compact(session, cancellation).isEmpty()) {
            print("There is nothing to compact.");
        }
    }

    private static void print(String text) {
        System.out.println(Text.plain(text));
    }
}
