package ch01.requestshaping;

import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.proxy.RequestShaper;
import java.util.HashMap;

/** Takes the model's entry in the configuration as the defaults, and lets the server pick what it needs. */
public final class MyRequestShaper implements RequestShaper {
    public MyRequestShaper() {}

    @Override
    public Request shape(Model model, Request request) {
        var parameters = new HashMap<>(model.settings());
        parameters.putAll(request.parameters());
        return new Request(request.messages(), request.tools(), parameters);
    }
}
