package freyalab.benchmarks;

import java.util.ResourceBundle;

/** The peers' names, with the versions that the POM asks for. */
final class Peers {
    private static final ResourceBundle VERSIONS = ResourceBundle.getBundle("versions");

    static final String LANGCHAIN4J = "LangChain4j " + VERSIONS.getString("langchain4j");
    static final String OPENAI_JAVA = "openai-java " + VERSIONS.getString("openai-java");
    static final String ANTHROPIC_JAVA = "anthropic-java " + VERSIONS.getString("anthropic-java");

    private Peers() {}
}
