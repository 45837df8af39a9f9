package freyalab.ch01.fallbackchain;

import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.ModelHealth;
import freyalab.proxy.ModelHealth.State;
import freyalab.proxy.TextWatch;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps the last failure of each key under a short lock, and picks the best model that is left before each attempt. */
public final class BestFirstChain implements FallbackChain {
    private record LastFailure(Model configuration, ErrorKind kind, long millis) {}

    private final Clock clock;
    private final Map<String, LastFailure> failures = new HashMap<>();

    public BestFirstChain(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
        var left = new ArrayList<>(models);
        var report = new StringBuilder("所有模型都失败了");
        var errors = new ArrayList<ModelException>();
        var ranks = new ArrayList<Integer>();
        while (true) {
            Model model = order(left).get(0);
            left.remove(model);
            int outRank = health(model).state() == State.OUT ? 2 : 0;
            var watch = new TextWatch(listener);
            try {
                Reply reply = attempt.ask(model, watch);
                synchronized (this) {
                    failures.remove(model.key());
                }
                return reply;
            } catch (ModelException e) {
                boolean blamed = e.kind().isTemporary() || e.kind() == ErrorKind.AUTH || e.kind() == ErrorKind.QUOTA;
                if (blamed) {
                    synchronized (this) {
                        failures.put(model.key(), new LastFailure(model, e.kind(), clock.millis()));
                    }
                }
                if (watch.textShown() || !(blamed || e.kind() == ErrorKind.BAD_REQUEST)) {
                    throw e;
                }
                report.append("；").append(e.getMessage()).append("，来自").append(model.key());
                errors.add(e);
                ranks.add(outRank + (e.kind().isTemporary() ? 1 : 0));
                if (left.isEmpty()) {
                    ModelException telling = errors.get(ranks.indexOf(Collections.min(ranks)));
                    var all = new ModelException(telling.kind(), report.toString()).withStatus(telling.status());
                    errors.forEach(all::addSuppressed);
                    throw all;
                }
            }
        }
    }

    @Override
    public synchronized List<Model> order(List<Model> models) {
        var states = new HashMap<Model, State>();
        models.forEach(model -> states.put(model, health(model).state()));
        return models.stream()
                .sorted(Comparator.comparing(model -> states.getOrDefault(model, State.HEALTHY)))
                .toList();
    }

    @Override
    public synchronized ModelHealth health(Model model) {
        LastFailure last = failures.get(model.key());
        if (last != null && last.configuration().equals(model)) {
            boolean cooling = last.kind().isTemporary();
            if (clock.millis() - last.millis() <= (cooling ? COOL_DOWN : OUT_FOR).toMillis()) {
                return new ModelHealth(
                        model.key(),
                        cooling ? State.COOLING : State.OUT,
                        "上次失败：" + last.kind().id());
            }
        }
        return new ModelHealth(model.key(), State.HEALTHY, "");
    }
}
