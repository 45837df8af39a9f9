package freyalab.cli.serve;

import freyalab.config.Config;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Two scripted models with the chosen faults: a first one, and a backup that answers during an outage. */
final class ScriptedPair implements Transport {
    static final int TINY_WINDOW = 1200;

    private static final String BACKUP_HOST = "backup.invalid";
    private static final Duration PACE = Duration.ofMillis(20);
    private static final Duration SLOW_PACE = Duration.ofMillis(250);
    private static final int STALL_AT_BYTE = 600;
    private static final int STALL_TIMEOUT_MILLIS = 3000;

    private final Set<FaultSwitch> on;
    private final Config config;
    private final ScriptedProvider first;
    private final ScriptedProvider backup;
    private final ScriptedProvider rateLimited;
    private final AtomicLong requests = new AtomicLong();

    /** @param plain has the scripted model as the flags made it */
    ScriptedPair(Config plain, Set<FaultSwitch> on) {
        this.on = on;
        Model model = adjusted(plain.chain().get(0));
        var elsewhere = new Endpoint("scripted", Endpoint.Protocol.OPENAI, "http://" + BACKUP_HOST + "/v1", "", "none");
        List<Model> both = List.of(model, new Model(elsewhere, "backup", model.settings()));
        config = new Config(both, both, plain.context(), plain.logRequests()).withTools(plain.tools());

        var faults = new ArrayList<Fault>();
        Duration pace = on.contains(FaultSwitch.SLOW) ? SLOW_PACE : PACE;
        // The pause comes before each chunk, and a split event has two.
        faults.add(new Fault.Drip(on.contains(FaultSwitch.CUT_BYTES) ? pace.dividedBy(2) : pace));
        if (on.contains(FaultSwitch.CUT_BYTES)) {
            faults.add(new Fault.SplitChunks());
        }
        if (on.contains(FaultSwitch.SPLIT_TAGS)) {
            faults.add(new Fault.SplitTags());
        }
        backup = provider(model, faults);
        if (on.contains(FaultSwitch.OUTAGE)) {
            faults.add(new Fault.Status(503));
        }
        if (on.contains(FaultSwitch.STALL)) {
            faults.add(new Fault.Stall(STALL_AT_BYTE));
        }
        first = provider(model, faults);
        faults.add(0, Fault.Status.rateLimit(Duration.ofSeconds(1)));
        rateLimited = provider(model, faults);
    }

    private Model adjusted(Model model) {
        var settings = new HashMap<>(model.settings());
        if (on.contains(FaultSwitch.TINY_WINDOW)) {
            settings.put("contextTokens", TINY_WINDOW);
        }
        if (on.contains(FaultSwitch.STALL)) {
            settings.putIfAbsent(ModelOptions.TIMEOUT, STALL_TIMEOUT_MILLIS);
        }
        return new Model(model.endpoint(), model.id(), settings);
    }

    private static ScriptedProvider provider(Model model, List<Fault> faults) {
        return ScriptedProvider.demo().window(model.window()).faults(faults.toArray(Fault[]::new));
    }

    Config config() {
        return config;
    }

    @Override
    public Response post(URI uri, Map<String, String> headers, byte[] body, Duration timeout, Cancellation stop) {
        return providerAt(uri).post(uri, headers, body, timeout, stop);
    }

    private ScriptedProvider providerAt(URI uri) {
        if (BACKUP_HOST.equals(uri.getHost())) {
            return backup;
        }
        return on.contains(FaultSwitch.RATE_LIMIT) && requests.getAndIncrement() % 2 == 0 ? rateLimited : first;
    }
}
