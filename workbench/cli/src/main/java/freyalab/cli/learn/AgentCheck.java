package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.config.Config;
import freyalab.config.Model;
import freyalab.config.Prompts;
import freyalab.kit.agent.Home;
import freyalab.support.FreyaException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code doctor} finds in the agent's configuration. It sends nothing. The labs run without any of it. */
final class AgentCheck {
    private AgentCheck() {}

    static Finding models(Map<String, String> env) {
        try {
            Config config = Config.load(Home.of(env).config(), env);
            List<String> chain =
                    config.effectiveChain().stream().map(Model::key).toList();
            String passedOver =
                    config.passedOver().stream().map(Config.PassedOver::message).collect(Collectors.joining("\n"));
            String found = chain.isEmpty()
                    ? tr("none configured, so the scripted provider answers")
                    : chain.stream()
                            .reduce((first, next) -> tr("%s, then %s", first, next))
                            .orElseThrow();
            return new Finding(tr("Models"), passedOver.isEmpty(), false, found, passedOver);
        } catch (FreyaException e) {
            return refused(tr("Models"), e);
        }
    }

    static Finding prompt(Map<String, String> env) {
        Home home = Home.of(env);
        try {
            String system =
                    (Files.exists(home.config()) ? Prompts.load(home.config()) : Prompts.builtIn()).get("system");
            String file = home.config().resolve("prompts").resolve("system.md").toString();
            String found = system.isEmpty()
                    ? tr("no system prompt, because %s is empty", file)
                    : system.equals(Prompts.builtIn().get("system")) ? tr("the built-in system prompt") : file;
            return new Finding(tr("Prompt"), true, false, found, "");
        } catch (FreyaException e) {
            return refused(tr("Prompt"), e);
        }
    }

    private static Finding refused(String subject, FreyaException cause) {
        return new Finding(
                subject, false, false, tr("ask, chat and serve stop here:"), String.valueOf(cause.getMessage()));
    }
}
