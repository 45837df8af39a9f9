//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.Freya;
import freyalab.agent.Outcome;
import freyalab.agent.UserPipe;
import freyalab.ch04.errorwording.DateGuesser;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.message.Usage;
import freyalab.session.Session;
import freyalab.support.FreyaException;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Words one tool's error in three ways, and counts the rounds and tokens until the call works.")
public class ErrorWording extends Experiment {
    private static final String TRACE = "java.lang.IllegalArgumentException: invalid input"
            + "\n\tat com.example.rooms.RequestFilter.doFilter(RequestFilter.java:88)".repeat(30);

    @Option(names = "--error", description = "Also try this wording.")
    @Nullable
    String own;

    record Run(String wording, String error, List<String> dates, long inputTokens, String answer) {}

    public static void main(String[] args) {
        launch(new ErrorWording(), args);
    }

    @Override
    protected void run(Report report) {
        require(own == null || own.length() <= 2_000, "--error takes at most 2,000 characters");
        var runs = new ArrayList<Run>();
        runs.add(book("vague", "invalid input"));
        runs.add(book("stack trace", TRACE));
        runs.add(book("precise", "date must be written as DD.MM.YYYY, such as 31.12.2030"));
        if (own != null) {
            runs.add(book("yours", own));
        }
        report.data("scripted", true);
        report.data("runs", runs);

        report.line("book_room takes a date in only one format, and its schema does not say which.");
        report.line("The model is scripted: it uses a format that an error names, or else guesses the next one.");
        long most = runs.stream().mapToLong(Run::inputTokens).max().orElseThrow();
        var table = new Table("error", "rounds", "input tokens", "");
        for (Run run : runs) {
            report.heading(run.wording() + ": " + Text.quote(Text.shorten(run.error(), 70)));
            report.line("It tries %s", String.join(", ", run.dates()));
            report.line("The user reads: %s", Text.quote(run.answer()));
            String bar = Text.bar((double) run.inputTokens(), (double) most, 30);
            table.row(run.wording(), run.dates().size(), run.inputTokens(), bar);
        }
        report.heading("What the turn cost");
        report.table(table);
        report.next("./lab run ErrorWording --error \"use DD.MM.YYYY\"", "./lab start big-result");
    }

    private static Run book(String wording, String error) {
        var dates = new ArrayList<String>();
        Tool tool = Tool.of(DateGuesser.TOOL, "Book a room", Parameters.of("date", "string"), (arguments, context) -> {
            String date = arguments.path("date").asString();
            dates.add(date);
            if (!date.matches("\\d\\d\\.\\d\\d\\.\\d{4}")) {
                throw new FreyaException(error);
            }
            return "Booked for " + date;
        });
        var agent = new InMemoryAgent(new DateGuesser());
        try (Freya freya = agent.using(agent.provider().model()).tools(tool).build();
                Session session = freya.sessions().open("booking")) {
            Outcome outcome = freya.agent().run(session, DateGuesser.QUESTION, UserPipe.NONE);
            Usage usage = Objects.requireNonNull(outcome.usage());
            return new Run(wording, error, dates, usage.prompt(), outcome.text());
        }
    }
}
