//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.quote;

import freyalab.ch03.prompttemplate.PromptTemplateLab;
import freyalab.ch03.sample.PromptProbe;
import freyalab.ch03.sample.PromptProbe.Section;
import freyalab.ch03.sample.SampleHome;
import freyalab.config.Prompts;
import freyalab.kit.agent.Home;
import freyalab.kit.agent.ThrowAwayHome;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.message.Usage;
import freyalab.persona.Persona;
import freyalab.prompt.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Shows your system prompt section by section, with its tokens and what the cache keeps.")
public class PromptXray extends Experiment {
    @Option(names = "--sample", description = "Use the sample persona and skills, even if you have your own.")
    boolean sample;

    @Option(names = "--full", description = "Print the whole text of each section.")
    boolean full;

    @Option(names = "--note", description = "A line of your own for the template to fill in. May be repeated.")
    List<String> notes = List.of("cost $5", "cost $0", "saved in C:\\temp");

    record Filled(String version, String note, String result, boolean intact) {}

    public static void main(String[] args) {
        launch(new PromptXray(), args);
    }

    @Override
    protected void run(Report report) throws IOException {
        Home own = Home.of(System.getenv());
        boolean useOwn = !sample && (Files.isDirectory(own.config()) || Files.isDirectory(own.skills()));
        report.data("sample", !useOwn);
        report.heading(useOwn ? "Your system prompt" : "A sample system prompt, with a made-up persona and skills");
        try (var temporary = new ThrowAwayHome()) {
            SampleHome.writeTo(temporary.home());
            showSections(report, useOwn ? own : temporary.home());
        }
        showTemplates(report);
        report.next("./lab run PromptXray --full", "./lab start prompt-template");
    }

    private void showSections(Report report, Home home) {
        try (var probe = new PromptProbe(
                home, warning -> System.err.println(Text.plain(warning).replace('\n', ' ')))) {
            List<Section> sections = probe.sections();
            Usage unchanged = probe.ask();
            report.data("sections", sections);
            report.data("unchanged", unchanged);

            var table = new Table("section", "tokens", "cached after an edit there");
            sections.forEach(each -> table.row(Text.shorten(each.name(), 30), each.tokens(), each.cachedAfterEdit()));
            report.table(table);
            report.line("With its framing and any tools, a first request has %d tokens.", unchanged.prompt());
            report.line("With no edit, %d are cached. The scripted cache holds only whole blocks.", unchanged.cached());
            for (Section section : full ? sections : List.<Section>of()) {
                report.heading(section.name());
                report.line("%s", section.text());
            }
        }
    }

    private void showTemplates(Report report) {
        String text = Prompts.builtIn().get(Persona.SECTION.prompt());
        var filled = new ArrayList<Filled>();
        for (Version<Template> version : versions(PromptTemplateLab.LAB)) {
            for (String note : notes) {
                try {
                    Template template = version.create("persona-section.md", text, Persona.SECTION.placeholders());
                    String section = template.render(Map.of("name", "USER", "text", note));
                    filled.add(new Filled(version.name(), note, quote(section), section.endsWith("\n" + note)));
                } catch (RuntimeException e) {
                    filled.add(new Filled(version.name(), note, "throws: " + e.getMessage(), false));
                }
            }
        }
        report.data("filled", filled);
        report.heading("A line of USER.md goes into the template " + quote(text));
        var table = new Table("version", "the line", "the model reads");
        filled.forEach(each -> table.row(each.version(), quote(each.note()), each.result()));
        report.table(table);
    }
}
