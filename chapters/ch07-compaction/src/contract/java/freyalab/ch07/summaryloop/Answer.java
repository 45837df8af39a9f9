package freyalab.ch07.summaryloop;

import freyalab.ch07.fakes.Words;
import freyalab.kit.text.Text;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.support.CancelledException;

/** What the summariser does each time that it is asked. */
sealed interface Answer {
    String give();

    record Says(String text) implements Answer {
        @Override
        public String give() {
            return text;
        }

        @Override
        public String toString() {
            return "answers " + (text.isBlank() ? Text.quote(text) : new Words().count(text) + " tokens");
        }
    }

    record Fails(ErrorKind kind) implements Answer {
        @Override
        public String give() {
            throw new ModelException(kind, "the summariser is down");
        }

        @Override
        public String toString() {
            return "fails with " + kind;
        }
    }

    record Cancelled() implements Answer {
        @Override
        public String give() {
            throw new CancelledException();
        }

        @Override
        public String toString() {
            return "is cancelled";
        }
    }
}
