package freyalab.cli.agent;

import java.util.List;

/** This package's commands, in the order of the help. */
public final class AgentCommands {
    public static final List<Class<?>> ALL =
            List.of(AskCommand.class, ChatCommand.class, SessionsCommand.class, ProviderCommand.class);

    private AgentCommands() {}
}
