package freyalab.ch08.dualpipe;

import freyalab.agent.TurnPipes;

/** This lab's part. Every version's constructor takes the models, the caller, the user's pipe and the bus. */
public interface Pipes extends TurnPipes {}
