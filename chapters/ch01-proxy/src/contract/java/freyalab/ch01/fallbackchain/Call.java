package freyalab.ch01.fallbackchain;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch01.sample.Texts;
import freyalab.config.Model;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.FallbackChain;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a chain to scripted models, and what came of it. */
final class Call implements ReplyListener {
    private static final int MAX_ATTEMPTS = 50;

    /** @param ending the reply, or the exception */
    record Asked(Model model, Behaviour behaviour, Object ending) {}

    private final List<Model> models;
    private final Function<Model, Behaviour> behaviours;
    private final List<Asked> asked = new ArrayList<>();
    private final StringBuilder shown = new StringBuilder();
    private final StringBuilder thoughts = new StringBuilder();
    private boolean heldBack;
    private boolean changedTheList;
    private @Nullable Object ending;

    Call(List<Model> models, Function<Model, Behaviour> behaviours) {
        this.models = models;
        this.behaviours = behaviours;
    }

    /** @param meanwhile runs in each attempt, after the model's text and before its end */
    Call run(FallbackChain chain, Consumer<Model> meanwhile) {
        // Equal models are new objects in each call, as they are after the configuration was read again.
        List<Model> given = models.stream()
                .map(model -> new Model(model.endpoint(), model.id(), model.settings()))
                .collect(Collectors.toCollection(ArrayList::new));
        try {
            ending = chain.call(given, (model, listener) -> ask(model, listener, meanwhile), this);
        } catch (FreyaException e) {
            ending = e;
        }
        changedTheList = !given.equals(models);
        return this;
    }

    @Override
    public void text(String text) {
        shown.append(text);
    }

    @Override
    public void reasoning(String text) {
        thoughts.append(text);
    }

    private Reply ask(Model model, ReplyListener listener, Consumer<Model> meanwhile) {
        if (asked.size() >= MAX_ATTEMPTS) {
            fail("one call keeps asking %s", model.key());
        }
        Behaviour behaviour = behaviours.apply(model);
        if (!behaviour.thought().isEmpty()) {
            listener.reasoning(behaviour.thought());
        }
        behaviour.text().codePoints().forEach(point -> listener.text(Character.toString(point)));
        heldBack |= !shown.toString().endsWith(behaviour.text());
        meanwhile.accept(model);
        if (behaviour.answers()) {
            FinishReason reason = behaviour.text().isEmpty() ? FinishReason.LENGTH : FinishReason.STOP;
            var reply = new Reply(new AssistantMessage(behaviour.text()), reason, null);
            asked.add(new Asked(model, behaviour, reply));
            return reply;
        }
        FreyaException thrown = behaviour.failure() == null
                ? new CancelledException()
                : failure(model, behaviour.failure(), behaviour.oddAdvice());
        asked.add(new Asked(model, behaviour, thrown));
        throw thrown;
    }

    private ModelException failure(Model model, ErrorKind kind, boolean oddAdvice) {
        // Some servers explain at length, and the advice comes last.
        String details = kind == ErrorKind.QUOTA ? " details".repeat(150) : "";
        String message = "trouble " + Integer.toHexString((model.key() + kind).hashCode()) + details + " (100%s, 请重试)";
        Duration usualWait = kind == ErrorKind.RATE_LIMIT ? Duration.ofSeconds(2) : null;
        return new ModelException(kind, message, oddAdvice ? Duration.ofHours(1) : usualWait)
                .withRetry(kind.isTemporary() != oddAdvice)
                .withStatus(420 + asked.size());
    }

    List<Asked> asked() {
        return asked;
    }

    List<Model> askedModels() {
        return asked.stream().map(Asked::model).toList();
    }

    String shown() {
        return shown.toString();
    }

    boolean textCameTwice() {
        return asked.stream().filter(one -> !one.behaviour().text().isEmpty()).count() > 1;
    }

    /** The models of this order, up to the first that ends a call. */
    List<Model> dueAttempts(List<Model> order) {
        var due = new ArrayList<Model>();
        for (Model model : order) {
            due.add(model);
            if (!behaviours.apply(model).movesOn()) {
                break;
            }
        }
        return due;
    }

    /** What the user or the caller got wrongly, given the models that were asked. */
    Optional<String> wrongOutcome() {
        if (asked.isEmpty()) {
            return Optional.of("no model was asked");
        }
        Asked last = asked.get(asked.size() - 1);
        if (!shown().equals(last.behaviour().text())) {
            return Optional.of("the user read " + quote(shown()) + ", not "
                    + quote(last.behaviour().text()));
        }
        if (heldBack) {
            return Optional.of("the text did not reach the user while the model was speaking");
        }
        if (!thoughts.toString()
                .equals(asked.stream().map(one -> one.behaviour().thought()).collect(Collectors.joining()))) {
            return Optional.of("the listener did not get each thought once");
        }
        if (changedTheList) {
            return Optional.of("the caller's list of models was changed");
        }
        if (last.ending().equals(ending)
                && (asked.size() == 1 || !last.behaviour().movesOn())) {
            return Optional.empty();
        }
        return last.behaviour().movesOn()
                ? wrongSummary()
                : Optional.of("the caller got " + show(ending) + ", and not the model's own " + show(last.ending()));
    }

    private Optional<String> wrongSummary() {
        if (!(ending instanceof ModelException error)
                || asked.stream().noneMatch(one -> one.behaviour().failure() == error.kind())) {
            return Optional.of("the caller got " + show(ending) + ", not the kind of one of the failures");
        }
        String text = String.valueOf(error.getMessage());
        for (Asked one : asked) {
            String trouble = String.valueOf(((FreyaException) one.ending()).getMessage());
            if (!text.contains(one.model().key()) || !text.contains(trouble)) {
                return Optional.of("%s does not name %s with all of its %s"
                        .formatted(Texts.show(text), one.model().key(), Texts.show(trouble)));
            }
        }
        // A failure may be named twice, as the cause and in the list. More than that is left over from other calls.
        int named = text.split("trouble ", -1).length - 1;
        return named > asked.size() + 1
                ? Optional.of(Texts.show(text) + " names the failures of another call")
                : Optional.empty();
    }

    /** For a call in which several models were asked and all failed. Those in the list were out before it. */
    Optional<String> wrongCause(List<Model> out) {
        var error = (ModelException) Objects.requireNonNull(ending);
        boolean allOut = out.size() == asked.size();
        List<ModelException> counted = asked.stream()
                .filter(one -> allOut || !out.contains(one.model()))
                .map(one -> (ModelException) one.ending())
                .toList();
        ModelException due = counted.stream()
                .filter(failure -> !failure.kind().isTemporary())
                .findFirst()
                .orElse(counted.get(0));
        if (error.kind() != due.kind() || error.status() != due.status()) {
            return Optional.of("the error is %s with status %s, not %s with status %s"
                    .formatted(error.kind().id(), error.status(), due.kind().id(), due.status()));
        }
        return asked.stream()
                .filter(one -> Stream.of(error.getSuppressed()).noneMatch(one.ending()::equals))
                .findFirst()
                .map(one ->
                        "getSuppressed() lacks the failure of " + one.model().key());
    }

    private static String show(@Nullable Object ending) {
        if (ending instanceof ModelException error) {
            return error.kind().id() + " " + quote(Text.shorten(String.valueOf(error.getMessage()), 80));
        }
        return ending instanceof Reply reply ? "reply " + quote(reply.message().content()) : String.valueOf(ending);
    }

    static List<String> keys(List<Model> models) {
        return models.stream().map(Model::key).toList();
    }

    @Override
    public String toString() {
        return asked.stream()
                .map(one -> one.model().key() + " " + one.behaviour())
                .collect(Collectors.joining(", ", "a call (", ")"));
    }
}
