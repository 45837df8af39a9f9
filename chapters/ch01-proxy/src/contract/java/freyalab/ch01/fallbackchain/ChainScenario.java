package freyalab.ch01.fallbackchain;

import static org.assertj.core.api.Assertions.fail;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.lab.Version;
import freyalab.kit.time.VirtualClock;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.FallbackChain;
import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One chain in front of scripted models. It keeps a list of the events so far, for the message of a failure. */
final class ChainScenario {
    // The same model at two providers, and two models at one: a chain must track health for each pair.
    static final Model A = model("a", "large", "key-1");
    static final Model B = model("b", "large", "key-2");
    static final Model C = model("a", "small", "key-1");

    final FallbackChain chain;
    List<Model> models = List.of(A, B, C);

    private final VirtualClock clock = new VirtualClock();
    private final Map<Model, Consumer<ReplyListener>> behaviours = new HashMap<>();
    private final List<String> events = new ArrayList<>();

    /** What one call did. */
    record Outcome(
            String shown,
            String thoughts,
            @Nullable Reply reply,
            @Nullable FreyaException error) {}

    ChainScenario(Version<FallbackChain> version) {
        chain = version.create(clock);
    }

    static Model model(String provider, String id, String key) {
        return new Model(
                new Endpoint(provider, Endpoint.Protocol.OPENAI, "http://scenario.invalid", key, "KEY"), id, Map.of());
    }

    static ModelException failure(Model model, ErrorKind kind) {
        return new ModelException(
                kind, "trouble " + Integer.toHexString(model.key().hashCode()));
    }

    ChainScenario breaks(Model model, ErrorKind kind) {
        return makes(model, "fails with " + kind.id(), listener -> {
            throw failure(model, kind);
        });
    }

    ChainScenario recovers(Model model) {
        return makes(model, "works again", listener -> {});
    }

    ChainScenario makes(Model model, String inWords, Consumer<ReplyListener> behaviour) {
        behaviours.put(model, behaviour);
        return note(model.key() + " " + inWords);
    }

    ChainScenario after(int seconds) {
        clock.advance(Duration.ofSeconds(seconds));
        return note(seconds + " s pass");
    }

    ChainScenario note(String event) {
        events.add(event);
        return this;
    }

    /** Makes one call, which must ask exactly these models. */
    Outcome asks(Model... expected) {
        var asked = new ArrayList<String>();
        Outcome outcome = call(asked);
        List<String> keys = Stream.of(expected).map(Model::key).toList();
        check(asked.equals(keys), "the next call asked " + asked + ", not " + keys);
        note("a call asks " + asked);
        return outcome;
    }

    Outcome call(List<String> asked) {
        var shown = new StringBuilder();
        var thoughts = new StringBuilder();
        var user = new ReplyListener() {
            @Override
            public void text(String text) {
                shown.append(text);
            }

            @Override
            public void reasoning(String text) {
                thoughts.append(text);
            }
        };
        try {
            Reply reply = chain.call(models, (model, listener) -> answer(model, listener, asked), user);
            return new Outcome(shown.toString(), thoughts.toString(), reply, null);
        } catch (FreyaException e) {
            return new Outcome(shown.toString(), thoughts.toString(), null, e);
        }
    }

    private Reply answer(Model model, ReplyListener listener, List<String> asked) {
        asked.add(model.key());
        check(asked.size() <= 20, "one call keeps asking: " + asked);
        behaviours.getOrDefault(model, unused -> {}).accept(listener);
        listener.text("Hello");
        return new Reply(new AssistantMessage(model.key()), FinishReason.STOP, null);
    }

    void check(boolean holds, String otherwise) {
        if (!holds) {
            fail("chain %s; %s: %s", models.stream().map(Model::key).toList(), String.join("; ", events), otherwise);
        }
    }
}
