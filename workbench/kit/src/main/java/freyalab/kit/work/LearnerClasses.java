package freyalab.kit.work;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import java.io.Serializable;
import java.util.Map;

/** The compiled form of one answer, by binary class name. It can be sent to another JVM. */
public record LearnerClasses(Map<String, byte[]> bytecode) implements Serializable {
    /** Loads it into this JVM. */
    public <S> Version<S> asVersionOf(Lab<S> lab) {
        var loader = new ClassLoader(LearnerClasses.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = bytecode.get(name);
                if (bytes == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        loader.setDefaultAssertionStatus(true); // As under Maven.
        try {
            return new Version<>(
                    Version.Role.MINE,
                    loader.loadClass(lab.learnerClassName()),
                    lab.reference().seam());
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("these classes were not compiled for " + lab.id(), e);
        }
    }
}
