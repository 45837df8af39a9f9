package freyalab.kit.lab;

import java.util.List;

/**
 * A lab's fault in the words of someone who has it in production, and does not know its cause.
 *
 * @param symptoms a sentence each
 * @param keywords other words that people search for
 */
public record Incident(List<String> symptoms, List<String> keywords) {}
