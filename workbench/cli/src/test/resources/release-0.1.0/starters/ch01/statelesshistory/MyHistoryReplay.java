package ch01.statelesshistory;

import freyalab.ch01.statelesshistory.Replay;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import java.util.ArrayList;
import java.util.List;

/** Sends the instructions and what is new, as a client of any chat server would. */
public final class MyHistoryReplay implements Replay {
    public MyHistoryReplay() {}

    @Override
    public List<Message> replay(List<Message> conversation) {
        var messages = new ArrayList<Message>();
        for (Message message : conversation) {
            if (message instanceof SystemMessage) {
                messages.add(message);
            }
        }
        messages.add(conversation.get(conversation.size() - 1));
        return messages;
    }
}
