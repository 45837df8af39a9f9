package freyalab.ch01.fallbackchain;

import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.HealthAwareChain;
import freyalab.proxy.ModelHealth;
import freyalab.proxy.TextWatch;
import freyalab.support.CancelledException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tempting fixes, each a correct chain with one thing changed. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements FallbackChain {
        final Clock clock;
        final FallbackChain correct;

        Variation(Clock clock) {
            this.clock = clock;
            correct = new HealthAwareChain(clock);
        }

        @Override
        public List<Model> order(List<Model> models) {
            return correct.order(models);
        }

        @Override
        public ModelHealth health(Model model) {
            return correct.health(model);
        }
    }

    public static final class OutForEver extends Variation {
        private final Set<Model> out = ConcurrentHashMap.newKeySet();

        public OutForEver(Clock clock) {
            super(clock);
        }

        @Override
        public List<Model> order(List<Model> models) {
            return correct.order(models).stream()
                    .filter(model -> !out.contains(model))
                    .toList();
        }

        @Override
        public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            List<Model> left = order(models);
            if (left.isEmpty()) {
                throw new ModelException(ErrorKind.AUTH, "every model is out");
            }
            try {
                return correct.call(left, attempt, listener);
            } finally {
                left.stream()
                        .filter(model -> health(model).state() == ModelHealth.State.OUT)
                        .forEach(out::add);
            }
        }
    }

    /** Sorts by the tutorial's scores, highest first. */
    public static final class LastSuccessFirst extends Variation {
        /** When each model last answered, or 0 if it has failed since. */
        private final Map<Model, Long> lastSuccess = new ConcurrentHashMap<>();

        public LastSuccessFirst(Clock clock) {
            super(clock);
        }

        private long score(Model model) {
            return switch (health(model).state()) {
                case OUT -> -99_999_999;
                case COOLING -> -100;
                case HEALTHY -> lastSuccess.getOrDefault(model, 1L);
            };
        }

        @Override
        public List<Model> order(List<Model> models) {
            return models.stream()
                    .sorted(Comparator.comparingLong(this::score).reversed())
                    .toList();
        }

        // A new chain has no health data, so it keeps our order. The long-lived chain records each attempt.
        @Override
        public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            return new HealthAwareChain(clock)
                    .call(order(models), (model, watch) -> ask(model, attempt, watch), listener);
        }

        private Reply ask(Model model, Attempt attempt, ReplyListener listener) {
            try {
                Reply reply = correct.call(List.of(model), attempt, listener);
                lastSuccess.put(model, clock.millis());
                return reply;
            } finally {
                if (health(model).state() != ModelHealth.State.HEALTHY) {
                    lastSuccess.put(model, 0L);
                }
            }
        }
    }

    public static final class FailsOverAfterText extends Variation {
        public FailsOverAfterText(Clock clock) {
            super(clock);
        }

        @Override
        public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            return correct.call(models, (model, unwatched) -> attempt.ask(model, listener), listener);
        }
    }

    public static final class AbortIsFailure extends Variation {
        public AbortIsFailure(Clock clock) {
            super(clock);
        }

        @Override
        public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            Attempt catchingAll = (model, watch) -> {
                try {
                    return attempt.ask(model, watch);
                } catch (CancelledException e) {
                    throw new ModelException(ErrorKind.UNAVAILABLE, "cancelled");
                }
            };
            return correct.call(models, catchingAll, listener);
        }
    }

    /** Model-written in a blind trial. It takes the server's advice on retries for news of the model's health. */
    public static final class CoolsOnlyIfRetried extends Variation {
        public CoolsOnlyIfRetried(Clock clock) {
            super(clock);
        }

        @Override
        public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            var excused = new ArrayList<Model>();
            Attempt excusing = (model, watch) -> {
                try {
                    return attempt.ask(model, watch);
                } catch (ModelException e) {
                    if (e.kind().isTemporary() && !e.shouldRetry()) {
                        excused.add(model);
                    }
                    throw e;
                }
            };
            try {
                return correct.call(models, excusing, listener);
            } finally {
                // The correct chain forgets a failure when the model answers.
                var reply = new Reply(new AssistantMessage(""), FinishReason.STOP, null);
                excused.forEach(model -> correct.call(List.of(model), (same, watch) -> reply, ReplyListener.NONE));
            }
        }
    }

    public static final class OneAtATime extends Variation {
        public OneAtATime(Clock clock) {
            super(clock);
        }

        @Override
        public synchronized Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            return correct.call(models, attempt, listener);
        }
    }

    /** Notes the failure, and leaves the other models to the next call. */
    public static final class AsksOnlyTheBest extends Variation {
        public AsksOnlyTheBest(Clock clock) {
            super(clock);
        }

        @Override
        public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            return correct.call(order(models).subList(0, 1), attempt, listener);
        }
    }

    /** Keeps the running call's watch in a field, so the newest call decides whether text was shown. */
    public static final class SharedWatch extends Variation {
        private volatile TextWatch watch = new TextWatch(ReplyListener.NONE);

        public SharedWatch(Clock clock) {
            super(clock);
        }

        @Override
        public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
            var own = new TextWatch(listener);
            watch = own;
            // The correct chain stops once it has seen any text, so it is shown some whenever the field says so.
            Attempt watched = (model, inner) -> {
                try {
                    return attempt.ask(model, own);
                } finally {
                    if (watch.textShown()) {
                        inner.text("shown");
                    }
                }
            };
            return correct.call(models, watched, ReplyListener.NONE);
        }
    }
}
