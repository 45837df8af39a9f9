package freyalab.ch03.sample;

import freyalab.Freya;
import freyalab.agent.UserPipe;
import freyalab.config.Prompts;
import freyalab.kit.agent.Home;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.message.Usage;
import freyalab.prompt.PromptSection;
import freyalab.session.Session;
import freyalab.token.TokenCounter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The real agent with a home's prompts, persona and skills, on a scripted provider. It only reads that home. */
public final class PromptProbe implements AutoCloseable {
    private static final int NONE = -1;
    private static final int WINDOW = 4_000_000;

    /** @param cachedAfterEdit how many tokens the provider's cache still has after an edit at this section's start */
    public record Section(String name, String text, int tokens, long cachedAfterEdit) {}

    private final InMemoryAgent agent = new InMemoryAgent();
    private final Freya freya;
    private int edited = NONE;
    private int sessions;

    public PromptProbe(Home home, Consumer<String> warnings) {
        agent.provider().window(WINDOW);
        agent.wrap(
                PromptSection.SLOT,
                all -> IntStream.range(0, all.size())
                        .mapToObj(index -> editable(all.get(index), index))
                        .toList());
        freya = agent.using(agent.provider().model())
                .prompts(Prompts.loadIfPresent(home.config()))
                .skills(home.skills())
                .warnings(warnings)
                .build();
    }

    /** The sections that are not empty, in the order in which the model reads them. */
    public List<Section> sections() {
        ask();
        var sections = new ArrayList<Section>();
        List<PromptSection> all = freya.part(PromptSection.SLOT);
        try (Session session = freya.sessions().open("look")) {
            for (int index = 0; index < all.size(); index++) {
                String text = all.get(index).text().apply(session);
                if (!text.isBlank()) {
                    String name =
                            index == 0 ? "system" : text.lines().findFirst().orElseThrow();
                    edited = index;
                    int tokens = freya.part(TokenCounter.SLOT).count(text);
                    sections.add(new Section(name.replaceFirst("^#+ *", ""), text, tokens, ask().cached()));
                    edited = NONE;
                }
            }
        }
        return sections;
    }

    /** What the provider reports for a greeting in a new session, a minute after the last one. */
    public Usage ask() {
        agent.clock().advance(Duration.ofMinutes(1));
        try (Session session = freya.sessions().open("s" + sessions++)) {
            return Objects.requireNonNull(
                    freya.agent().run(session, "hello", UserPipe.NONE).usage());
        }
    }

    private PromptSection editable(PromptSection section, int index) {
        return new PromptSection(
                section.kind(),
                session -> (index == edited ? "* " : "") + section.text().apply(session));
    }

    @Override
    public void close() {
        freya.close();
    }
}
