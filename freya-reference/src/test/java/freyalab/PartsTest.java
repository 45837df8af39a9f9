package freyalab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.provider.Vendor;
import freyalab.proxy.Models;
import freyalab.session.Storage;
import freyalab.support.FreyaException;
import freyalab.support.Slot;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.Toolbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PartsTest {
    private static final Model MODEL =
            new Model(Endpoint.at(Endpoint.Protocol.OPENAI, "http://unused.invalid", Map.of()), "m", Map.of());
    private static final Slot<String> NAME = new Slot<>("name");
    private static final Slot<String> GREETING = new Slot<>("greeting");
    private static final Slot<List<String>> NAMES = new Slot<>("names");

    @Test
    void aRecipeSeesTheFinalChoiceForEveryOtherSlot() {
        Parts parts = Parts.defaults().with(NAME, "Ann").wire(GREETING, wiring -> "Hello, " + wiring.get(NAME));

        assertThat(build(parts.with(NAME, "Bo")).part(GREETING)).isEqualTo("Hello, Bo");
        assertThat(build(parts).part(GREETING)).isEqualTo("Hello, Ann");
    }

    @Test
    void wrappersAndAdditionsApplyInOrder() {
        Freya freya = build(Parts.defaults()
                .with(NAME, "a")
                .wrap(NAME, (inner, wiring) -> inner + "b")
                .wrap(NAME, (inner, wiring) -> inner + "c")
                .add(NAMES, wiring -> "first")
                .add(NAMES, wiring -> wiring.get(NAME)));

        assertThat(freya.part(NAMES)).containsExactly("first", "abc");
    }

    @Test
    void eachAgentHasItsOwnWiredPartsAndSharesTheGivenOnes() {
        Parts parts = Parts.defaults();
        Freya first = build(parts);
        Freya second = build(parts);

        assertThat(first.bus()).isSameAs(first.bus()).isNotSameAs(second.bus());
        assertThat(first.part(Storage.SLOT)).isSameAs(second.part(Storage.SLOT));
        assertThat(build(Parts.defaults()).part(Storage.SLOT)).isNotSameAs(first.part(Storage.SLOT));
    }

    @Test
    void anEmptySlotOrACycleFailsTheBuildByName() {
        Parts needsAName = Parts.defaults().wire(GREETING, wiring -> wiring.get(NAME));

        assertThatThrownBy(() -> build(needsAName)).hasMessage("no part fills the slot name");
        assertThatThrownBy(() -> build(needsAName.wire(NAME, wiring -> wiring.get(GREETING))))
                .hasMessage("the part greeting needs itself, by way of [greeting, name]");
    }

    @Test
    void resourcesAreClosedOnceInReverseOrderEvenIfOneFails() {
        var events = new ArrayList<String>();
        Freya freya = Freya.using(MODEL)
                .warnings(events::add)
                .parts(Parts.defaults().wire(NAME, wiring -> {
                    wiring.closing(() -> events.add("first"));
                    wiring.closing(() -> {
                        throw new IOException("second");
                    });
                    return "";
                }))
                .build();

        freya.close();
        freya.close();

        assertThat(events).containsExactly("a part could not be closed: java.io.IOException: second", "first");
    }

    @Test
    void aFailedBuildClosesWhatItHadMade() {
        var closed = new ArrayList<String>();
        Parts parts = Parts.defaults().wire(GREETING, wiring -> {
            wiring.closing(() -> closed.add("server"));
            return wiring.get(NAME);
        });

        assertThatThrownBy(() -> build(parts)).isInstanceOf(FreyaException.class);
        assertThat(closed).containsExactly("server");
    }

    @Test
    void twoToolsWithOneNameFailTheBuild() {
        Tool tool = Tool.of("twin", "", Parameters.NONE, (arguments, context) -> "");
        assertThatThrownBy(() -> Freya.using(MODEL)
                        .toolbox(Toolbox.of("box", "", tool))
                        .tools(tool)
                        .build())
                .hasMessage("two tools are named twin: one in the toolbox box, and one in tools");
    }

    @Test
    void aNullPartFailsTheBuildByName() {
        Parts none = Parts.defaults().with(NAME, null);

        assertThatThrownBy(() -> build(none)).hasMessage("a part for the slot name is null");
        assertThatThrownBy(() -> build(none.wrap(NAME, (inner, wiring) -> inner + "!")))
                .hasMessage("a part for the slot name is null");
        assertThatThrownBy(() -> build(Parts.defaults().add(NAMES, wiring -> null)))
                .hasMessage("a part for the slot names is null");
    }

    @Test
    void aModelThatNoVendorSpeaksToFailsTheBuild() {
        var elsewhere = Endpoint.at(new Endpoint.Protocol("tide", ""), "http://unused.invalid", Map.of());

        assertThatThrownBy(() ->
                        Freya.using(MODEL, new Model(elsewhere, "m", Map.of())).build())
                .hasMessageContainingAll("type tide", "Vendor.SLOT");
    }

    @Test
    void withNoChainTheFirstModelAloneIsUsed() {
        var second = new Model(MODEL.endpoint(), "second", Map.of());
        var config = new Config(List.of(), List.of(MODEL, second), ContextSettings.DEFAULTS, false);

        assertThat(Freya.using(config).build().part(Models.SLOT).candidates("")).containsExactly(MODEL);
    }

    @Test
    void everyBuiltInProtocolHasItsVendor() {
        assertThat(build(Parts.defaults()).part(Vendor.SLOT))
                .extracting(Vendor::protocol)
                .isEqualTo(Endpoint.Protocol.BUILT_IN);
    }

    private static Freya build(Parts parts) {
        return Freya.using(MODEL).parts(parts).build();
    }
}
