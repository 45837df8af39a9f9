package freyalab.ch08.dualpipe;

import freyalab.agent.TurnPipes;

/**
 * Decides what goes to the user and what goes to the event bus in one turn. {@link TurnPipes} describes the methods.
 *
 * <p>Every version's constructor takes the models, the caller, the user's pipe and the bus.
 */
public interface Pipes extends TurnPipes {}
