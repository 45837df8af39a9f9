package freyalab.ch03.prompttemplate;

import static freyalab.ch03.prompttemplate.Sample.show;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch03.prompttemplate.Sample.Escaped;
import freyalab.ch03.prompttemplate.Sample.Placeholder;
import freyalab.ch03.prompttemplate.Sample.Plain;
import freyalab.ch03.prompttemplate.Sample.Unknown;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.prompt.Template;
import freyalab.support.FreyaException;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Contract
record PromptTemplateContract(Version<Template> templates, Random random) {
    /** None has a digit, which could pass for the line. */
    private static final List<String> FILES = List.of("prompts/greeting.md", "persona-section.md", "提示词/list.md");

    @Rule(number = 1, id = "fills-in", says = "Each placeholder is replaced by its value, in every call.")
    void fillsIn() {
        check(Sample.of(Map.of("user", word()), "Hello, ", "user", "."));
        check(Sample.of(Map.of("a", word(), "b_2", "", "unused", word()), "", "a", "", "b_2", "\r\n", "a", " \n"));
        check(Sample.of(Map.of(), " No placeholder.\n"));
        check(new Sample(List.of(new Placeholder("a")), List.of(Map.of("a", word()), Map.of("a", word()))));
    }

    @Rule(number = 2, id = "dollar-signs", says = "A $ or a backslash in a value is text.")
    void dollarSigns() {
        for (String value : List.of("cost $5", "cost $0", "US$", "${HOME}", "C:\\new\\" + word(), "\\")) {
            check(Sample.of(Map.of("text", value), "Note: ", "text", "."));
        }
    }

    @Rule(number = 3, id = "one-pass", says = "A placeholder in a value is text.")
    void onePass() {
        // Both ways round, because a version may replace the names in either order.
        check(Sample.of(Map.of("question", "Say {secret}", "secret", word()), "Asked: ", "question"));
        check(Sample.of(Map.of("text", "Say {secret}", "secret", word()), "Asked: ", "text"));
        check(Sample.of(Map.of("text", "{text} and {other}"), "", "text"));
        check(Sample.of(Map.of("a", "{b", "b", word(), "c", "}"), "", "a", "", "c"));
    }

    @Rule(number = 4, id = "other-braces", says = "Braces that are no placeholder stay as they are.")
    void otherBraces() {
        for (String braces : Sample.BRACES) {
            check(Sample.of(Map.of("text", word()), braces + " ", "text", " " + braces));
        }
        check(Sample.of(Map.of("text", word()), "{\"answer\": \"", "text", "\"}"));
        check(Sample.of(Map.of("text", word()), "{", "text", "}"));
    }

    @Rule(
            number = 5,
            id = "unknown-placeholder",
            says = "An unknown placeholder is refused at load, with its file and line.")
    void unknownPlaceholder() {
        Map<String, String> values = Map.of("text", word());
        check(Sample.of(values, "", "text_content"));
        check(Sample.of(values, "Read this:\n", "txt"));
        check(Sample.of(values, "Read this:\n", "text", "\n\n\nand ", "TEXT"));
        check(Sample.of(values, "\n\r\n".repeat(2 + random.nextInt(30)), "zebra", "\n", "apple", "\n", "zebra"));
        check(Sample.of(values, "a\rb\fc\u2028d\n", "typo"));
        check(Sample.of(values, "Name the city.\nIt is ", "city"));
        check(Sample.of(values, "", "text", "\n", "tex"));
        check(Sample.of(Map.of(), "a\n{", "user", "}"));
    }

    @Rule(number = 6, id = "many-threads", says = "Calls that run at the same time do not mix their values.")
    void manyThreads() {
        Sample sample = Sample.of(Map.of("a", "", "b", ""), "First ", "a", ", then ", "b", ".");
        Template template = templates.create(FILES.get(0), sample.text(), sample.names());
        var prompts = new ConcurrentHashMap<Map<String, String>, String>();
        Racer[] calls = Stream.of("a", "b", "b")
                .map(pausesAt -> {
                    Map<String, String> values = Map.of("a", word(), "b", word());
                    return Racer.pausing(pause ->
                            prompts.put(values, String.valueOf(template.render(pausing(values, pausesAt, pause)))));
                })
                .toArray(Racer[]::new);
        for (Racer call : calls) {
            call.goOn();
        }
        for (Racer call : calls) {
            call.finish()
                    .ifPresent(thrown -> fail("%s, was rendered on three threads, and one threw %s", sample, thrown));
        }
        prompts.forEach((values, prompt) -> {
            if (!prompt.equals(sample.rendered(values))) {
                fail("%s, was rendered on three threads. For %s it gave %s", sample, describe(values), show(prompt));
            }
        });
    }

    @Rule(
            number = 7,
            id = "any-template",
            says = "Any mixture of text, braces and placeholders is rendered or refused.")
    void anyTemplate() {
        Property.forAll(random, 250, choices -> Sample.generate(choices, false), this::check);
        check(Sample.of(Map.of("text", word()), "{usr,\n", "text", "\n", "usr"));
        check(Sample.of(Map.of("text", "{a}$".repeat(20_000)), "{ ".repeat(20_000), "text"));
    }

    @Rule(number = 8, id = "escape", says = "A backslash before a placeholder makes it text.", stretch = true)
    void escape() {
        List<Map<String, String>> calls = List.of(Map.of("city", word()));
        check(new Sample(List.of(new Escaped("city"), new Plain(" is "), new Placeholder("city")), calls));
        check(new Sample(List.of(new Escaped("other")), calls));
        check(new Sample(List.of(new Escaped("other"), new Plain("\n\n"), new Placeholder("other")), calls));
        check(new Sample(List.of(new Plain("\\"), new Escaped("city")), calls));
        Property.forAll(random, 200, choices -> Sample.generate(choices, true), this::check);
    }

    private void check(Sample sample) {
        String file = FILES.get(sample.text().length() % FILES.size());
        sample.firstUnknown()
                .ifPresentOrElse(unknown -> assertRefused(sample, file, unknown), () -> assertRenders(sample, file));
    }

    private void assertRenders(Sample sample, String file) {
        Template template;
        try {
            template = templates.create(file, sample.text(), sample.names());
        } catch (FreyaException e) {
            throw new AssertionError(sample + ", is right, but it was refused: " + e.getMessage(), e);
        }
        for (Map<String, String> values : sample.calls()) {
            String call =
                    sample + ", was given " + describe(values) + ".\nIt should give " + show(sample.rendered(values));
            String prompt;
            try {
                prompt = template.render(Map.copyOf(values));
            } catch (RuntimeException e) {
                throw new AssertionError(call + ",\n but it threw " + e, e);
            }
            if (!sample.rendered(values).equals(prompt)) {
                fail("%s,\n   but it gave %s", call, show(String.valueOf(prompt)));
            }
        }
    }

    private void assertRefused(Sample sample, String file, Unknown unknown) {
        try {
            templates.create(file, sample.text(), sample.names());
        } catch (FreyaException e) {
            String message = String.valueOf(e.getMessage());
            boolean hasLine = Pattern.compile("(?<![0-9])" + unknown.line() + "(?![0-9])")
                    .matcher(message.replace("user_2", "").replace("text2", ""))
                    .find();
            if (!message.contains(file) || !message.contains(unknown.name()) || !hasLine) {
                fail(
                        "%s, was refused with %s.\nThe message should have the file %s, the name %s and the line %s.",
                        sample, show(message), file, unknown.name(), unknown.line());
            }
            return;
        }
        fail(
                "%s, was accepted. The constructor should refuse {%s} in line %s.",
                sample, unknown.name(), unknown.line());
    }

    /** These values, with a pause whenever the one of that name is asked for. */
    private static Map<String, String> pausing(Map<String, String> values, String name, Runnable pause) {
        return new AbstractMap<>() {
            @Override
            public @Nullable String get(Object key) {
                if (name.equals(key)) {
                    pause.run();
                }
                return values.get(key);
            }

            @Override
            public Set<Entry<String, String>> entrySet() {
                return values.entrySet();
            }
        };
    }

    private static String describe(Map<String, String> values) {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .map(value -> value.getKey() + " = " + show(value.getValue()))
                        .collect(joining(", ", "[", "]"));
    }

    private String word() {
        return "word" + random.nextInt(1000);
    }
}
