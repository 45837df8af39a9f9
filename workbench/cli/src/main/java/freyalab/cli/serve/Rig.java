package freyalab.cli.serve;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.cli.agent.Setup;
import freyalab.kit.agent.Home;
import freyalab.kit.text.Text;
import freyalab.session.Session;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/**
 * An agent that was built for one setting of the switches, with the inspector's taps on it.
 *
 * @param labels that setting, in words
 */
record Rig(Freya freya, Setup setup, List<String> labels) {
    /** @param fence has the last word on the parts */
    static Rig build(Setup plain, Parts base, Switches switches, Home home, UnaryOperator<Parts> fence, BusTap tap) {
        Setup setup = plain;
        var network = base.transport();
        if (plain.scripted().isPresent()) {
            var pair = new ScriptedPair(plain.config(), switches.faults());
            network = pair;
            setup = plain.withConfig(pair.config());
        }
        Parts tapped = base.withTransport(new WireTap(network))
                .withBackgroundExecutor(WireTap.following(base.backgroundExecutor()))
                .withStorage(home.sessions());
        Freya freya = setup.agent(home, fence.apply(switches.lineup().fill(tapped)))
                .warnings(warning -> System.err.println("lab: " + Text.plain(warning)))
                .build();
        tap.listenTo(freya.bus());
        return new Rig(freya, setup, switches.labels());
    }

    /** The session's context gauge and the models' health, as they are now. */
    JsonNode vitals(String id) {
        try (Session copy = Stored.copy(freya.sessions(), id)) {
            return Events.object()
                    .set("gauge", Events.tree(freya.agent().gauge(copy)))
                    .set("health", Events.tree(freya.health()));
        }
    }
}
