package stressdiff;

import java.util.Map;

/** Defines the user's classes anew, so that their static fields start afresh. */
final class CaseLoader extends ClassLoader {
    private final Map<String, byte[]> classes;

    CaseLoader(Map<String, byte[]> classes) {
        super(CaseLoader.class.getClassLoader());
        this.classes = classes;
    }

    /** Asking the parent first would search the class path and throw, for every case. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
