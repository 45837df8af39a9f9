package freyalab.ch01.statelesshistory;

import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.proxy.HistoryReplay;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tempting fixes. */
final class NearMisses {
    private NearMisses() {}

    public static final class AsStored implements Replay {
        @Override
        public List<Message> replay(List<Message> conversation) {
            return conversation;
        }
    }

    public static final class LastTen implements Replay {
        @Override
        public List<Message> replay(List<Message> conversation) {
            return new HistoryReplay()
                    .replay(IntStream.range(0, conversation.size())
                            .filter(i -> i >= conversation.size() - 10 || conversation.get(i) instanceof SystemMessage)
                            .mapToObj(conversation::get)
                            .toList());
        }
    }

    public static final class DropsTheEarlier implements Replay {
        @Override
        public List<Message> replay(List<Message> conversation) {
            return new HistoryReplay()
                    .replay(IntStream.range(0, conversation.size())
                            .filter(i -> !(isUser(conversation, i) && isUser(conversation, i + 1)))
                            .mapToObj(conversation::get)
                            .toList());
        }

        private static boolean isUser(List<Message> conversation, int i) {
            return i < conversation.size() && conversation.get(i) instanceof UserMessage;
        }
    }

    public static final class JoinsPrompts implements Replay {
        @Override
        public List<Message> replay(List<Message> conversation) {
            var joined = new ArrayList<Message>();
            for (Message message : conversation) {
                int last = joined.size() - 1;
                if (message instanceof UserMessage next && last >= 0 && joined.get(last) instanceof UserMessage first) {
                    var files = new ArrayList<>(first.attachments());
                    files.addAll(next.attachments());
                    joined.set(last, new UserMessage(first.content() + "\n\n" + next.content(), files));
                } else {
                    joined.add(message);
                }
            }
            return new HistoryReplay().replay(joined);
        }
    }

    /** Sends only the results that tools really gave. */
    public static final class LeavesCallOpen implements Replay {
        @Override
        public List<Message> replay(List<Message> conversation) {
            return new HistoryReplay()
                    .replay(conversation).stream()
                            .filter(message -> !(message instanceof ToolMessage
                                    && message.content().startsWith("No result")))
                            .toList();
        }
    }

    /** Starts with a system message even when there is no system text. */
    public static final class AlwaysSystem implements Replay {
        @Override
        public List<Message> replay(List<Message> conversation) {
            var messages = new ArrayList<>(new HistoryReplay().replay(conversation));
            if (messages.stream().noneMatch(SystemMessage.class::isInstance)) {
                messages.add(0, new SystemMessage(""));
            }
            return messages;
        }
    }

    public static final class DropsBlankResults implements Replay {
        @Override
        public List<Message> replay(List<Message> conversation) {
            List<String> blank = conversation.stream()
                    .flatMap(message -> message instanceof ToolMessage result
                                    && result.content().isBlank()
                            ? Stream.of(result.callId())
                            : Stream.empty())
                    .toList();
            return new HistoryReplay()
                    .replay(conversation).stream()
                            .filter(message ->
                                    !(message instanceof ToolMessage result && blank.contains(result.callId())))
                            .toList();
        }
    }

    public static final class SharedList implements Replay {
        private final List<Message> messages = new ArrayList<>();

        @Override
        public List<Message> replay(List<Message> conversation) {
            List<Message> repaired = new HistoryReplay().replay(conversation);
            synchronized (messages) {
                messages.clear();
                messages.addAll(repaired);
            }
            return messages;
        }
    }
}
