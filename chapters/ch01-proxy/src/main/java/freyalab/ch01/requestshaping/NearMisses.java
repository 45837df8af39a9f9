package freyalab.ch01.requestshaping;

import freyalab.config.Model;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.proxy.CapabilityShaper;
import freyalab.proxy.RequestShaper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tempting fixes. Each hands a slightly different request to a correct shaper. */
final class NearMisses {
    private static final RequestShaper CORRECT = new CapabilityShaper();

    private NearMisses() {}

    /** Behaves as the code in version 0.4.1 of the tutorial reads. */
    public static final class SilentDrop implements RequestShaper {
        @Override
        public Request shape(Model model, Request request) {
            List<Message> messages = request.messages().stream()
                    .map(message -> message instanceof UserMessage user ? withoutUndescribed(user, model) : message)
                    .toList();
            return CORRECT.shape(model, new Request(messages, request.tools(), request.parameters()));
        }

        private static Message withoutUndescribed(UserMessage user, Model model) {
            List<Attachment> kept = user.attachments().stream()
                    .filter(file ->
                            model.accepts(file.kind()) || !file.description().isEmpty())
                    .toList();
            return new UserMessage(user.content(), kept);
        }
    }

    public static final class DefaultsWin implements RequestShaper {
        @Override
        public Request shape(Model model, Request request) {
            var parameters = new HashMap<>(request.parameters());
            parameters.putAll(CORRECT.shape(model, Request.of()).parameters());
            return CORRECT.shape(model, new Request(request.messages(), request.tools(), parameters));
        }
    }

    public static final class StripsKnownNames implements RequestShaper {
        @Override
        public Request shape(Model model, Request request) {
            var parameters =
                    new HashMap<>(new NaiveRequestShaper().shape(model, request).parameters());
            parameters.keySet().removeIf(name -> name.matches("id|name|.*Price|context.*|capabilities"));
            return CORRECT.shape(model, new Request(request.messages(), request.tools(), parameters));
        }
    }

    /** Our messages cannot be changed, so a map stands in for overwriting them where they are stored. */
    public static final class RewritesHistory implements RequestShaper {
        private final Map<Message, Message> overwritten = new ConcurrentHashMap<>();

        @Override
        public Request shape(Model model, Request request) {
            List<Message> stored = request.messages().stream()
                    .map(message -> overwritten.getOrDefault(message, message))
                    .toList();
            Request shaped = CORRECT.shape(model, new Request(stored, request.tools(), request.parameters()));
            for (int i = 0; i < stored.size(); i++) {
                overwritten.put(request.messages().get(i), shaped.messages().get(i));
            }
            return shaped;
        }
    }

    public static final class FiltersTheCall implements RequestShaper {
        @Override
        public Request shape(Model model, Request request) {
            var merged = new HashMap<>(model.settings());
            merged.putAll(request.parameters());
            return CORRECT.shape(
                    new Model(model.endpoint(), model.id(), merged),
                    new Request(request.messages(), request.tools(), Map.of()));
        }
    }

    public static final class ForgetsTools implements RequestShaper {
        @Override
        public Request shape(Model model, Request request) {
            return CORRECT.shape(model, new Request(request.messages(), List.of(), request.parameters()));
        }
    }

    /** Model-written in a blind trial. It strips the new text, to lose the separator after an empty one. */
    public static final class StripsTheText implements RequestShaper {
        @Override
        public Request shape(Model model, Request request) {
            Request shaped = CORRECT.shape(model, request);
            List<Message> messages = shaped.messages().stream()
                    .map(message -> message instanceof UserMessage user
                                    && !request.messages().contains(user)
                            ? new UserMessage(user.content().strip(), user.attachments())
                            : message)
                    .toList();
            return new Request(messages, shaped.tools(), shaped.parameters());
        }
    }
}
