package freyalab.ch00.stableprefix;

import static freyalab.kit.text.Text.quote;
import static freyalab.kit.text.Text.shorten;

import freyalab.agent.PromptParts;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Property;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Generates the parts of prompts. */
final class Prompts {
    /** An input that is not small has every kind of part. */
    enum Size {
        SMALL,
        MANY_PARTS,
        LONG_TEXTS
    }

    private static final ZonedDateTime MORNING = ZonedDateTime.parse("2026-03-01T09:30:05Z");
    /** Some differ only in case, and "Aa" and "BB" have the same hash code. A careless sort takes those for equal. */
    private static final List<String> NAMES = List.of("mail", "Mail", "file", "mail_all", "getAa", "getBB", "search");

    private static final List<String> ENDINGS = List.of(
            ".",
            ". \t",
            "：潮汐🌊",
            ":\r\n\r\n  two\n\n\nlines",
            " $1 %s \\ {clock}",
            "\n\n[Current time: 2020-01-01T00:00Z]");
    /** A user may send a photo with no text, or paste a line that looks like the clock. */
    private static final List<String> QUESTIONS = List.of("", "\t indented \t", "[Current time: 2020-01-01T00:00Z]");

    private final Choices choices;
    private final Size size;
    private final List<ToolSpec> tools = new ArrayList<>();
    private final boolean sameQuestions;
    private int serial;

    Prompts(Choices choices, Size size) {
        this.choices = choices;
        this.size = size;
        sameQuestions = sometimes(3);
        for (String name : names().stream().distinct().toList()) {
            String schema = "{\"type\":\"object\",\"maxProperties\":" + choices.between(0, 1) + "}";
            tools.add(new ToolSpec(name, choices.oneIn(2) ? "Runs " + name : "A tool", schema));
        }
    }

    /** Checks so many small inputs, and then one with many messages, tools and notes. */
    static <T> void forAll(Random random, int cases, Function<Prompts, T> generator, Consumer<T> check) {
        Property.forAll(random, cases, choices -> generator.apply(new Prompts(choices, Size.SMALL)), check);
        Property.forAll(random, 1, choices -> generator.apply(new Prompts(choices, Size.MANY_PARTS)), check);
    }

    /** Its history ends with a question or with a tool's result. */
    PromptParts withQuestion() {
        var history = new ArrayList<Message>();
        if (choices.oneIn(6)) {
            history.addAll(toolStep());
            history.add(answer());
        }
        choices.list(0, 2, () -> join(openTurn(), List.of(answer()))).forEach(history::addAll);
        for (int turn = size == Size.MANY_PARTS ? 520 : 0; turn > 0; turn--) {
            history.addAll(List.of(new UserMessage("Question " + turn), new AssistantMessage("Answer " + turn)));
        }
        return parts(join(history, openTurn()));
    }

    /** A compaction in the middle of a turn can leave a history with no user message. */
    PromptParts any() {
        return sometimes(5) ? parts(toolSteps()) : withQuestion();
    }

    Prompts withOtherTools() {
        return new Prompts(choices, size);
    }

    List<Message> toolStep() {
        List<ToolCall> calls = choices.list(1, 2, () -> {
            String name = tools.isEmpty() ? "gone" : choices.oneOf(tools).name();
            return new ToolCall("call" + ++serial, name, "{}");
        });
        var step = new ArrayList<Message>(List.of(new AssistantMessage("", "A thought", calls, "signature")));
        for (ToolCall call : calls) {
            ToolMessage.State state = choices.oneOf(List.of(ToolMessage.State.values()));
            step.add(new ToolMessage(call.id(), call.name(), sometimes(5) ? "" : text("Result"), state));
        }
        return step;
    }

    AssistantMessage answer() {
        return new AssistantMessage(sometimes(3) ? "Done." : text("Answer"), "A thought", List.of(), null);
    }

    UserMessage question() {
        if (sameQuestions) {
            return new UserMessage("Go on.");
        }
        List<Attachment> photos =
                choices.list(0, 2, () -> new Attachment("photo" + ++serial + ".png", "image/png", "AA==", ""));
        return new UserMessage(sometimes(2) ? choices.oneOf(QUESTIONS) : text("Question"), photos);
    }

    ZonedDateTime later(ZonedDateTime time) {
        return time.plusMinutes(choices.between(1, 90)).plusDays(choices.oneOf(List.of(0, 0, 1, 400)));
    }

    /** No two of these texts are the same. */
    String text(String title) {
        return (choices.oneIn(4) ? "\t " : "") + title + " " + ++serial
                + " and so on".repeat(size == Size.LONG_TEXTS ? 6_600 : 0) + choices.oneOf(ENDINGS);
    }

    static <T> List<T> join(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    static String describe(PromptParts parts) {
        return "instructions " + show(parts.system())
                + ", notes "
                + shorten(parts.toolNotes().stream().map(Prompts::show).toList().toString(), 120)
                + ", summary " + show(parts.summary())
                + ", tools "
                + shorten(parts.tools().stream().map(ToolSpec::name).toList().toString(), 80)
                + ", history " + roles(parts.history());
    }

    static String roles(List<Message> messages) {
        List<String> roles = messages.stream().map(Message::role).toList();
        int hidden = roles.size() - 12;
        return hidden <= 0 ? roles.toString() : hidden + " messages and then " + roles.subList(hidden, roles.size());
    }

    static String show(String text) {
        return quote(shorten(text, 50));
    }

    private PromptParts parts(List<Message> history) {
        String system = sometimes(6) ? "" : text("Instructions");
        var notes = new ArrayList<String>();
        names().forEach(name -> notes.add("Advice on the tools:\nuse " + name + " with care." + space()));
        if (size != Size.SMALL || choices.oneIn(2)) {
            notes.add(sometimes(4) ? "" : text("Note"));
        }
        String summary = sometimes(2) ? "" : text("Summary");
        ZonedDateTime time = MORNING.plusSeconds(choices.between(0, 10_000_000))
                .withZoneSameInstant(ZoneOffset.ofHours(choices.between(0, 9)));
        return new PromptParts(system, notes, summary, history, tools, time);
    }

    private List<Message> openTurn() {
        return join(List.of(question()), toolSteps());
    }

    private List<Message> toolSteps() {
        return choices.list(size == Size.SMALL ? 0 : 1, 2, this::toolStep).stream()
                .flatMap(List::stream)
                .toList();
    }

    /** A name may come twice, since two toolboxes may give the same note. */
    private List<String> names() {
        var names = new ArrayList<>(choices.list(0, 7, () -> choices.oneOf(NAMES)));
        for (int i = size == Size.MANY_PARTS ? 130 : 0; i > 0; i--) {
            names.add("tool" + i);
        }
        return names;
    }

    /** Two notes may differ only in this, which a sort by stripped text does not see. */
    private String space() {
        return sometimes(3) ? "\n" : "";
    }

    /** Whether to leave a part out, or keep it short. */
    private boolean sometimes(int oneIn) {
        return size == Size.SMALL && choices.oneIn(oneIn);
    }
}
