package freyalab.ch01.statelesshistory;

import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.proxy.HistoryReplay;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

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
            List<String> stored = conversation.stream().map(Message::content).toList();
            return new HistoryReplay()
                    .replay(conversation).stream()
                            .filter(message -> !(message instanceof ToolMessage) || stored.contains(message.content()))
                            .toList();
        }
    }
}
