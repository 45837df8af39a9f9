package freyalab.ch01.sample;

import freyalab.Freya;
import freyalab.ch01.fallbackchain.FallbackChainLab;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.lab.Version;
import freyalab.kit.scripted.Fault;
import freyalab.kit.time.VirtualClock;
import freyalab.message.AssistantMessage;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.ModelHealth;
import freyalab.proxy.ModelNotice;
import freyalab.proxy.Models;
import freyalab.support.Cancellation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The real proxy and client on a virtual clock, in front of three scripted vendors. The first has an outage, the second
 * has no credit, and the third always works.
 */
public final class Outage {
    public static final int TIMEOUT_SECONDS = 8;
    public static final List<Model> CHAIN = List.of(model("main"), model("prepaid"), model("spare"));

    /** What the first vendor does during its outage. */
    public enum FaultKind {
        STALL,
        DOWN,
        LIMIT,
        CUT;

        Fault toFault() {
            return switch (this) {
                case STALL -> new Fault.Stall(0);
                case DOWN -> new Fault.Status(503);
                case LIMIT -> Fault.Status.rateLimit(Duration.ofSeconds(12));
                case CUT -> new Fault.ErrorInside(1);
            };
        }
    }

    /** One request to one vendor. Times are seconds since the start, and the outcome is {@code ok} or an error kind. */
    public record Attempt(String model, double start, double end, String outcome) {}

    /**
     * One question from the user, with every model's health after it.
     *
     * @param answeredBy empty if no model did
     */
    public record Call(
            double start,
            double end,
            double secondsWaited,
            boolean duringOutage,
            String answeredBy,
            String shown,
            List<Attempt> attempts,
            List<String> notices,
            List<ModelHealth> health) {}

    private final InMemoryAgent agent = new InMemoryAgent(request -> new AssistantMessage("High tide is at noon."));
    private final VirtualClock clock = agent.clock();
    private final FaultKind fault;
    private final int fromSecond;
    private final int toSecond;
    private final Freya freya;
    private final List<Attempt> attempts = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();

    public Outage(Version<FallbackChain> chain, FaultKind fault, int fromSecond, int toSecond, int retries) {
        this.fault = fault;
        this.fromSecond = fromSecond;
        this.toSecond = toSecond;
        freya = agent.with(FallbackChainLab.LAB, chain)
                .wrap(ModelClient.SLOT, this::withOutage)
                .using(CHAIN.toArray(Model[]::new))
                .retries(retries)
                .build();
        freya.bus().on(ModelNotice.TOPIC, notice -> notices.add(notice.text()));
    }

    /** Asks at that second, or as soon as the previous call is over. */
    public Call askAt(int second) {
        Duration idle = Duration.ofSeconds(second).minus(clock.elapsed());
        clock.advance(idle.isNegative() ? Duration.ZERO : idle);
        attempts.clear();
        notices.clear();
        double start = now();
        var shown = new StringBuilder();
        String answeredBy = ask(shown::append);
        return new Call(
                start,
                now(),
                now() - start,
                isDuringOutage(start),
                answeredBy,
                shown.toString(),
                List.copyOf(attempts),
                List.copyOf(notices),
                freya.health());
    }

    private String ask(ReplyListener user) {
        var caller = new Models.Caller("outage", null, new Cancellation());
        try {
            return freya.part(Models.SLOT)
                    .call(Request.of(new UserMessage("When is high tide?")), user, caller)
                    .model()
                    .key();
        } catch (ModelException failure) {
            return "";
        }
    }

    /** Sets the fault that each request meets, and records how it ended. */
    private ModelClient withOutage(ModelClient client) {
        return (model, request, listener, cancellation) -> {
            double start = now();
            agent.provider().faults(faultsOf(model));
            try {
                Reply reply = client.stream(model, request, listener, cancellation);
                attempts.add(new Attempt(model.key(), start, now(), "ok"));
                return reply;
            } catch (ModelException failure) {
                attempts.add(
                        new Attempt(model.key(), start, now(), failure.kind().id()));
                throw failure;
            }
        };
    }

    private Fault[] faultsOf(Model model) {
        if (model.equals(CHAIN.get(1))) {
            return new Fault[] {new Fault.Status(429, "insufficient_quota", null)};
        }
        boolean failing = model.equals(CHAIN.get(0)) && isDuringOutage(now());
        return failing ? new Fault[] {fault.toFault()} : new Fault[0];
    }

    private boolean isDuringOutage(double second) {
        return second >= fromSecond && second < toSecond;
    }

    private double now() {
        return clock.elapsed().toMillis() / 1000.0;
    }

    private static Model model(String provider) {
        var endpoint =
                new Endpoint(provider, Endpoint.Protocol.OPENAI, "http://" + provider + ".invalid/v1", "", "no key");
        return new Model(endpoint, "scripted", Map.of("timeout", TIMEOUT_SECONDS * 1_000));
    }
}
