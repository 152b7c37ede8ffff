package stressdiff;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles one source file into a runnable jar, whatever its classes and package are called.
 * Arguments: SOURCE JAR FILE_STEM [JAVAC_FLAG...], where FILE_STEM is that of the user's own file.
 */
public final class Compile {
    private Compile() {}

    public static void main(String[] arguments) throws Exception {
        List<String> flags = Arrays.asList(arguments).subList(3, arguments.length);
        Declarations declared = new Declarations();
        Map<String, byte[]> classes = compile(arguments[0], flags, declared);
        String mainClass = classes == null ? null : findMainClass(classes, arguments[2], declared);
        if (mainClass == null) {
            System.exit(1);
        }
        writeJar(arguments[1], classes, mainClass);
    }

    private static Map<String, byte[]> compile(String path, List<String> flags, TaskListener listener)
            throws IOException {
        String text = new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8);
        URI name = URI.create("source:/" + Paths.get(path).getFileName());
        JavaFileObject source = new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text;
            }

            @Override
            public String getName() {
                return super.getName().substring(1);
            }

            @Override
            public boolean isNameCompatible(String className, Kind kind) {
                return !className.endsWith("-info");
            }
        };
        Map<String, byte[]> classes = new LinkedHashMap<>();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavaFileManager files = inMemory(compiler.getStandardFileManager(null, null, null), classes);
        List<JavaFileObject> sources = Collections.singletonList(source);
        JavacTask task = (JavacTask) compiler.getTask(null, files, null, flags, null, sources);
        task.addTaskListener(listener);
        return task.call() ? classes : null;
    }

    private static JavaFileManager inMemory(JavaFileManager files, Map<String, byte[]> classes) {
        return new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, toByteArray());
                            }
                        };
                    }
                };
            }
        };
    }

    /** Records the top-level classes in source order, and which of them is public. */
    private static final class Declarations implements TaskListener {
        final List<String> names = new ArrayList<>();
        String publicName;

        @Override
        public void started(TaskEvent event) {}

        @Override
        public void finished(TaskEvent event) {
            if (event.getKind() != TaskEvent.Kind.PARSE) {
                return;
            }
            for (Tree tree : event.getCompilationUnit().getTypeDecls()) {
                if (tree instanceof ClassTree) {
                    ClassTree type = (ClassTree) tree;
                    names.add(type.getSimpleName().toString());
                    if (type.getModifiers().getFlags().contains(PUBLIC)) {
                        publicName = type.getSimpleName().toString();
                    }
                }
            }
        }
    }

    /**
     * Of the classes that java can start: the one named as the file is, the public one, those that
     * judges start, and then the first in the source.
     */
    private static String findMainClass(
            Map<String, byte[]> classes, String fileStem, Declarations declared) {
        List<String> preferred =
                new ArrayList<>(Arrays.asList(fileStem, declared.publicName, "Main", "Solution"));
        preferred.addAll(declared.names);
        Collections.reverse(preferred); // so that a nested class, which is not listed, ranks last
        ClassLoader loader = new CaseLoader(classes);
        String found = classes.keySet().stream()
                .filter(name -> canStart(loader, name))
                .max(Comparator.comparing(
                        name -> preferred.lastIndexOf(name.replaceAll(".*[.]", ""))))
                .orElse(null);
        if (found == null) {
            System.err.println("no class has a method public static void main(String[] args)");
        }
        return found;
    }

    private static boolean canStart(ClassLoader loader, String name) {
        try {
            for (Class<?> type = loader.loadClass(name); type != null; type = type.getSuperclass()) {
                if (Arrays.stream(type.getDeclaredMethods()).anyMatch(Compile::isMain)) {
                    return true;
                }
            }
            return false;
        } catch (ClassNotFoundException | LinkageError unusable) {
            return false;
        }
    }

    /** From Java 25 on, main need not be public or static, nor take the arguments. */
    private static boolean isMain(Method method) {
        if (!method.getName().equals("main") || method.getReturnType() != void.class) {
            return false;
        }
        int modifiers = method.getModifiers();
        boolean takesArguments =
                Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
        if (Double.parseDouble(System.getProperty("java.specification.version")) >= 25) {
            return !Modifier.isPrivate(modifiers)
                    && (takesArguments || method.getParameterCount() == 0);
        }
        return Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && takesArguments;
    }

    private static void writeJar(String path, Map<String, byte[]> classes, String mainClass)
            throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
        try (JarOutputStream jar = new JarOutputStream(new FileOutputStream(path), manifest)) {
            for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                jar.putNextEntry(new JarEntry(each.getKey().replace('.', '/') + ".class"));
                jar.write(each.getValue());
            }
        }
    }
}
