package freyalab.agent;

import freyalab.proxy.Models;
import java.util.function.BiFunction;

/** Changes what one turn asks its model, and what becomes of the replies. The loop does not know of it. */
public interface TurnExtension {
    TurnExtension NONE = new TurnExtension() {};

    default Prompter.Requests requests(Prompter.Requests requests) {
        return requests;
    }

    default BiFunction<Models.Caller, UserPipe, TurnPipes> pipes(BiFunction<Models.Caller, UserPipe, TurnPipes> pipes) {
        return pipes;
    }
}
