package freyalab.ch04.bigresult;

import freyalab.bigresult.ResultLimit;
import freyalab.bigresult.ResultStore;
import freyalab.support.FreyaException;
import java.util.Locale;

/** Walks inwards from both ends, one code point at a time, until each end has a quarter of the limit. */
public final class ByCodePoints implements ResultLimit {
    private final int maxChars;

    public ByCodePoints(int maxChars) {
        this.maxChars = maxChars;
    }

    @Override
    public String apply(String result, ResultStore store) {
        if (result.length() <= maxChars) {
            return result;
        }
        int head = 0;
        while (4 * head < maxChars) {
            head = result.offsetByCodePoints(head, 1);
        }
        int tail = result.length();
        while (4 * (result.length() - tail) < maxChars) {
            tail = result.offsetByCodePoints(tail, -1);
        }
        String whole;
        try {
            whole = "全文：" + store.save(result);
        } catch (FreyaException e) {
            whole = "未保存：" + e.getMessage();
        }
        return String.format(
                Locale.ROOT,
                "共 %,d 个字符，%s\n开头：%s……\n结尾：%s\n（完）",
                result.length(),
                whole,
                result.substring(0, head),
                result.substring(tail));
    }
}
