package freyalab.agent;

import freyalab.config.Config;
import freyalab.config.Model;
import freyalab.config.ModelAddress;
import freyalab.session.Session;
import freyalab.session.SessionState;
import freyalab.support.FreyaException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a session with the servers that it began on. Each request carries the whole history, so a change in the
 * configuration must not hand an old conversation to a new server. Only naming a model for the session moves it.
 */
public final class SessionServers {
    private final List<Model> chain;
    private final List<Model> known;
    private final Consumer<String> warnings;

    public SessionServers(Config config, Consumer<String> warnings) {
        this.chain = config.effectiveChain();
        this.known = Stream.concat(chain.stream(), config.models().stream()).toList();
        this.warnings = warnings;
    }

    /**
     * The model that the session's next turn would ask first. It changes nothing.
     *
     * @throws FreyaException if none of the session's servers is configured
     */
    public Model firstModel(Session session) {
        return onlyModel(session).orElse(chain.get(0));
    }

    /**
     * Call it before anything is sent. If the session may not use the whole chain, this stores its one model.
     *
     * @throws FreyaException if none of the session's servers is configured
     */
    void check(Session session) {
        String named = session.state().model();
        onlyModel(session).filter(only -> !only.key().equals(named)).ifPresent(only -> {
            session.update(state -> state.movedTo(only));
            if (named == null) {
                warnings.accept("the chain has a server that is new to session " + session.id() + ", which stays with "
                        + only.key() + " until you name another model");
            }
        });
    }

    /** Stores the servers of a session that has none yet. */
    void record(Session session) {
        if (session.state().servers().isEmpty()) {
            Optional<Model> only = onlyModel(session);
            session.update(state -> only.map(state::movedTo).orElseGet(() -> state.movedToChain(chain)));
        }
    }

    /** Empty if the session may use the whole chain. One that has stored no server yet may use any. */
    private Optional<Model> onlyModel(Session session) {
        SessionState state = session.state();
        List<ModelAddress> servers = state.servers();
        if (state.model() == null && chain.stream().allMatch(model -> isOn(servers, model))) {
            return Optional.empty();
        }
        Model model = known.stream()
                .filter(candidate -> isOn(servers, candidate) && isFirstWithItsKey(candidate))
                .filter(candidate ->
                        state.model() == null || candidate.key().equals(state.model()) || wasUsed(servers, candidate))
                .min(Comparator.comparing((Model candidate) -> !candidate.key().equals(state.model()))
                        .thenComparing(candidate -> !wasUsed(servers, candidate)))
                .orElseThrow(() -> notConfigured(session.id(), state));
        return Optional.of(model);
    }

    private static boolean isOn(List<ModelAddress> servers, Model model) {
        return servers.isEmpty() || servers.stream().anyMatch(server -> server.isServerOf(model));
    }

    /** Its provider may have another id by now. */
    private static boolean wasUsed(List<ModelAddress> servers, Model model) {
        return servers.stream().anyMatch(server -> server.model().equals(model.id()) && server.isServerOf(model));
    }

    /** The proxy finds a model by its key, and two ports of one host give the same key. */
    private boolean isFirstWithItsKey(Model model) {
        return known.stream()
                .filter(other -> other.key().equals(model.key()))
                .findFirst()
                .equals(Optional.of(model));
    }

    private static FreyaException notConfigured(String id, SessionState state) {
        String where = state.servers().isEmpty()
                ? Objects.toString(state.model())
                : state.servers().stream().map(ModelAddress::toString).collect(Collectors.joining(" or "));
        return new FreyaException("session " + id + " stays with " + where
                + ", which is not configured now, so nothing was sent; to go on, name a model for the session");
    }
}
