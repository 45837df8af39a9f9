package freyalab.cli.agent;

import freyalab.FreyaBuilder;
import freyalab.Parts;
import freyalab.config.Config;
import freyalab.config.Model;
import freyalab.config.Prompts;
import freyalab.kit.agent.Home;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.session.Session;
import java.util.Optional;

/**
 * The configuration and the flags together.
 *
 * @param home the user's real home
 * @param config its chain is never empty
 * @param scripted the provider that answers in memory, if no real model is to be used
 * @param modelIsNamed whether a flag chose the model
 */
public record Setup(
        Home home,
        Config config,
        Prompts prompts,
        Optional<ScriptedProvider> scripted,
        boolean modelIsNamed,
        int maxSteps,
        int retries) {

    /** The same, on other models. */
    public Setup withConfig(Config other) {
        return new Setup(home, other, prompts, scripted, modelIsNamed, maxSteps, retries);
    }

    /** The reference parts, on the scripted provider if that is in use. They keep sessions in memory. */
    public Parts parts() {
        return scripted.map(Parts.defaults()::withTransport).orElseGet(Parts::defaults);
    }

    /** An agent with these settings, whose files are in {@code where}: the real home or a throw-away one. */
    public FreyaBuilder agent(Home where, Parts parts) {
        return where.agent(config)
                .parts(parts)
                .prompts(prompts)
                .maxSteps(maxSteps)
                .retries(retries);
    }

    /** The model that the session has chosen, if that is still configured, or else the chain's first. */
    public Model firstModel(Session session) {
        return Optional.ofNullable(session.state().model())
                .flatMap(config::find)
                .orElse(config.chain().get(0));
    }

    /** Prepares a session for use: it is unarchived, and a model that a flag named replaces its stored choice. */
    public void resume(Session session) {
        session.update(state -> modelIsNamed
                ? state.withArchived(false).withModel(config.chain().get(0).key())
                : state.withArchived(false));
    }
}
