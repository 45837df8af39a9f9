package freyalab;

import freyalab.config.Model;
import freyalab.event.EventBus;
import freyalab.provider.ModelClient;
import freyalab.proxy.Backoff;
import freyalab.proxy.CapabilityShaper;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.HealthAwareChain;
import freyalab.proxy.HistoryRepair;
import freyalab.proxy.HistoryReplay;
import freyalab.proxy.ModelProxy;
import freyalab.proxy.Models;
import freyalab.proxy.RequestShaper;
import freyalab.proxy.RetryPolicy;
import freyalab.refusal.EmptyReplyGuard;
import freyalab.structured.SchemaModeGuard;
import freyalab.support.Sleeper;
import freyalab.support.Slot;
import freyalab.textprotocol.CallInTextGuard;
import freyalab.textprotocol.ReactParser;
import freyalab.textprotocol.TextProtocol;
import freyalab.textprotocol.TextReact;
import freyalab.token.TokenCounter;
import freyalab.window.CutGuard;
import freyalab.window.ServerWindows;
import java.util.stream.Stream;

/** The parts that choose a model, and guard and retry its calls. */
final class ProxyDefaults {
    static final Slot<ModelProxy> PROXY = new Slot<>("proxy");

    private ProxyDefaults() {}

    static Parts addTo(Parts parts) {
        return parts.with(ReactParser.SLOT, new TextReact())
                .with(HistoryRepair.SLOT, new HistoryReplay())
                .withFallbackChain(HealthAwareChain::new)
                .withRequestShaper(new CapabilityShaper())
                .wire(Backoff.SLOT, ProxyDefaults::backoff)
                .wire(PROXY, ProxyDefaults::proxy)
                .wire(Models.SLOT, w -> w.get(PROXY));
    }

    private static Backoff backoff(Wiring w) {
        return new RetryPolicy(w.retries(), RetryPolicy.DEFAULT_BUDGET, w.get(Parts.RANDOM));
    }

    private static ModelProxy proxy(Wiring w) {
        return new ModelProxy(
                w.config().effectiveChain(),
                w.config().models(),
                guardedClient(w),
                w.get(HistoryRepair.SLOT),
                w.get(FallbackChain.SLOT),
                w.get(RequestShaper.SLOT),
                w.get(Backoff.SLOT),
                w.get(Sleeper.SLOT),
                w.get(EventBus.SLOT));
    }

    /** The slot's client is innermost, so that a wrapper of it sees what the model is really sent. */
    private static ModelClient guardedClient(Wiring w) {
        var uncut = new CutGuard(w.get(ModelClient.SLOT), w.get(ServerWindows.SLOT), w.get(TokenCounter.SLOT));
        return new EmptyReplyGuard(new CallInTextGuard(new SchemaModeGuard(withTextProtocol(w, uncut))));
    }

    private static ModelClient withTextProtocol(Wiring w, ModelClient client) {
        boolean needed = Stream.concat(w.config().chain().stream(), w.config().models().stream())
                .anyMatch(Model::callsToolsInText);
        return needed
                ? textProtocol(w).addTo(client, w.get(ReactParser.SLOT), w.get(HistoryRepair.SLOT), w.get(Parts.RANDOM))
                : client;
    }

    static TextProtocol textProtocol(Wiring w) {
        return new TextProtocol(w.prompt("text-react"));
    }
}
