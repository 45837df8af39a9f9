package freyalab.ch04.bigresult;

import freyalab.bigresult.ResultLimit;
import freyalab.bigresult.ResultStore;
import freyalab.support.FreyaException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tempting fixes. Each shortens a big result, and gets one thing wrong. */
final class NearMisses {
    private static final String GAP = "\n[...]\n";

    private NearMisses() {}

    /** Right in every step, so that a near miss can replace one of them. */
    abstract static class Variation implements ResultLimit {
        final int maxChars;

        Variation(int maxChars) {
            this.maxChars = maxChars;
        }

        @Override
        public String apply(String result, ResultStore store) {
            return result.length() <= maxChars ? result : join(note(result, store), result);
        }

        String join(String note, String result) {
            return note + ends(result, maxChars - note.length() - GAP.length());
        }

        String ends(String result, int room) {
            return result.substring(0, cutAt(result, room / 2 - 1))
                    + GAP
                    + result.substring(cutAt(result, result.length() - room / 2 + 1));
        }

        int cutAt(String result, int index) {
            return Character.isLowSurrogate(result.charAt(index)) ? index - 1 : index;
        }

        String note(String result, ResultStore store) {
            return "[" + result.length() + " characters; " + save(result, store) + "]\n";
        }

        String save(String result, ResultStore store) {
            try {
                return "saved as " + store.save(result);
            } catch (FreyaException e) {
                return "not saved: " + e.getMessage();
            }
        }
    }

    public static final class CutsWithNoNote extends Variation {
        public CutsWithNoNote(int maxChars) {
            super(maxChars);
        }

        @Override
        public String apply(String result, ResultStore store) {
            return result.length() <= maxChars ? result : join("", result).replace(GAP, "");
        }
    }

    public static final class KeepsOnlyTheHead extends Variation {
        public KeepsOnlyTheHead(int maxChars) {
            super(maxChars);
        }

        @Override
        String ends(String result, int room) {
            return result.substring(0, cutAt(result, room)) + GAP;
        }
    }

    public static final class SplitsAnEmoji extends Variation {
        public SplitsAnEmoji(int maxChars) {
            super(maxChars);
        }

        @Override
        int cutAt(String result, int index) {
            return index;
        }
    }

    public static final class KeepsItInMemory extends Variation {
        private final List<String> kept = new CopyOnWriteArrayList<>();

        public KeepsItInMemory(int maxChars) {
            super(maxChars);
        }

        @Override
        String save(String result, ResultStore store) {
            kept.add(result);
            return "kept as result #" + kept.size();
        }
    }

    public static final class NoteIsExtra extends Variation {
        public NoteIsExtra(int maxChars) {
            super(maxChars);
        }

        @Override
        String join(String note, String result) {
            return note + ends(result, maxChars);
        }
    }

    public static final class HidesAFailedSave extends Variation {
        public HidesAFailedSave(int maxChars) {
            super(maxChars);
        }

        @Override
        String save(String result, ResultStore store) {
            try {
                return "saved as " + store.save(result);
            } catch (FreyaException e) {
                return "saved in the workspace";
            }
        }
    }

    public static final class SavesEveryResult extends Variation {
        public SavesEveryResult(int maxChars) {
            super(maxChars);
        }

        @Override
        public String apply(String result, ResultStore store) {
            String note = note(result, store);
            return result.length() <= maxChars ? result : join(note, result);
        }
    }

    public static final class NoteComesLast extends Variation {
        public NoteComesLast(int maxChars) {
            super(maxChars);
        }

        @Override
        String join(String note, String result) {
            return ends(result, maxChars - note.length() - GAP.length()) + note;
        }
    }

    /** Model-written in a blind trial. */
    public static final class TailGrowsAtAnEmoji extends Variation {
        public TailGrowsAtAnEmoji(int maxChars) {
            super(maxChars);
        }

        @Override
        String ends(String result, int room) {
            return result.substring(0, cutAt(result, room / 2))
                    + GAP
                    + result.substring(cutAt(result, result.length() - (room - room / 2)));
        }
    }
}
