package freyalab.agent;

import static freyalab.agent.ToolAgent.call;
import static freyalab.agent.ToolAgent.returning;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.session.Session;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AllowedToolsTest {
    private final ToolAgent agent = new ToolAgent(16_000);

    @BeforeEach
    void addTools() {
        agent.builder
                .tools(returning("look", "seen"), returning("secret_one", "ran"))
                .toolbox(Toolbox.of(
                                "mail",
                                "secret and plain mail",
                                returning("send", "sent"),
                                returning("secret_two", "ran"))
                        .onDemand())
                .toolbox(Toolbox.of("admin", "secret work", returning("secret_three", "ran"))
                        .onDemand());
    }

    @Test
    void nothingThatTheModelReadsTellsOfAHiddenTool() {
        agent.builder.allowTools("look", "send");

        assertThat(agent.run("s", call("load_toolbox", "{'name':'admin'}"), call("load_toolbox", "{'name':'mail'}")))
                .containsExactly("Error: name must be one of: mail (send), tools (look)", "Loaded: send");
        assertThat(offered(1)).containsExactlyInAnyOrder("load_toolbox", "unload_toolbox", "send", "look");
        assertThat(agent.requests).map(Request::toString).noneMatch(request -> request.contains("secret"));
        assertThat(agent.warnings).isEmpty();
    }

    @Test
    void aHiddenToolIsRefusedLikeAnUnknownOneAndLoadsNoToolbox() {
        agent.builder.allowTools("look", "send");

        assertThat(agent.run("s", call("secret_two", ""), call("nope", ""), call("look", "")))
                .containsExactly(
                        "Error: there is no tool named secret_two", "Error: there is no tool named nope", "seen");
        assertThat(offered(1)).doesNotContain("send");
    }

    @Test
    void anEmptyListLeavesNoToolsAtAll() {
        agent.builder.allowTools();

        assertThat(agent.run("s", call("look", ""), call("load_toolbox", "{'name':'mail'}")))
                .allMatch(result -> result.startsWith("Error: there is no tool named"))
                .hasSize(2);
        assertThat(offered(0)).isEmpty();
    }

    @Test
    void theListHoldsForASessionThatLoadedTheToolboxBeforeThereWasAList() {
        agent.run("s", call("load_toolbox", "{'name':'admin'}"));
        assertThat(offered(1)).contains("secret_three");

        agent.builder.allowTools("look");

        assertThat(agent.run("s", call("secret_three", "")).get(0)).contains("no tool named");
        assertThat(offered(2)).containsExactlyInAnyOrder("load_toolbox", "unload_toolbox", "look");
    }

    @Test
    void anAgentWithItsParentsPolicyGetsNoMoreThanTheParent() {
        try (Freya parent = new ToolAgent(16_000).builder.allowTools("look").build()) {
            agent.builder
                    .parts(agent.parts().with(ToolPolicy.SLOT, parent.part(ToolPolicy.SLOT)))
                    .allowTools("look", "send");
        }

        assertThat(agent.run("s", call("look", ""), call("send", "")))
                .containsExactly("seen", "Error: there is no tool named send");
    }

    @Test
    void eachNameThatNoToolHasIsReportedOnce() {
        agent.builder.allowTools("look", "lok", "load_toolbox").toolTimeout("sned", Duration.ofSeconds(1));
        try (Freya freya = agent.builder.build();
                Session session = freya.sessions().open("s")) {
            freya.agent().run(session, "one", UserPipe.NONE);
            freya.agent().run(session, "two", UserPipe.NONE);
        }

        assertThat(agent.warnings).hasSize(2).allMatch(warning -> warning.contains("the tools are send, secret_two"));
        assertThat(agent.warnings.get(0)).startsWith("the allow-list names lok,");
        assertThat(agent.warnings.get(1)).startsWith("a time limit names sned,");
    }

    private List<String> offered(int request) {
        return agent.requests.get(request).tools().stream().map(ToolSpec::name).toList();
    }
}
