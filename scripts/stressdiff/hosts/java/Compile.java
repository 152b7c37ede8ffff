package stressdiff;

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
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
 * Arguments: SOURCE JAR [JAVAC_FLAG...]
 */
public final class Compile {
    private Compile() {}

    public static void main(String[] arguments) throws Exception {
        List<String> flags = Arrays.asList(arguments).subList(2, arguments.length);
        Map<String, byte[]> classes = compile(arguments[0], flags);
        String mainClass = classes == null ? null : findMainClass(classes);
        if (mainClass == null) {
            System.exit(1);
        }
        writeJar(arguments[1], classes, mainClass);
    }

    private static Map<String, byte[]> compile(String path, List<String> flags) throws IOException {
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
        return compiler.getTask(null, files, null, flags, null, sources).call() ? classes : null;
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

    /** Where several classes have a main method, judges start Main, or else Solution. */
    private static String findMainClass(Map<String, byte[]> classes) {
        ClassLoader loader = new CaseLoader(classes);
        List<String> preferred = Arrays.asList("Solution", "Main");
        String found = classes.keySet().stream()
                .filter(name -> hasMain(loader, name))
                .max(Comparator.comparing(name -> preferred.indexOf(name.replaceAll(".*[.]", ""))))
                .orElse(null);
        if (found == null) {
            System.err.println("no class has a main method");
        }
        return found;
    }

    private static boolean hasMain(ClassLoader loader, String name) {
        try {
            Method[] methods = loader.loadClass(name).getDeclaredMethods();
            return Arrays.stream(methods).anyMatch(method -> method.getName().equals("main"));
        } catch (ClassNotFoundException | LinkageError unusable) {
            return false;
        }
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
