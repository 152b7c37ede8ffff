package stressdiff;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * A warm JVM that speaks the protocol of run/protocol.py, with a new class loader for each case.
 * Arguments: JAR [ARGUMENT...]
 */
public final class Host {
    private static final int END_OF_BATCH = 6, RETIRING = 1;
    private static final int STDERR_KEPT_BYTES = 16 << 10;
    private static final long LAST_START_NS = 100_000_000;

    private final DataInputStream requests = new DataInputStream(new FileInputStream("/dev/fd/3"));
    private final OutputStream responses =
            new BufferedOutputStream(new FileOutputStream("/dev/fd/4"), 1 << 16);
    private final Map<String, byte[]> classes = new HashMap<>();
    private final String mainClass;
    private final String[] arguments;

    private Host(String jarPath, String[] arguments) throws IOException {
        this.arguments = arguments;
        try (JarFile jar = new JarFile(jarPath)) {
            mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class")) {
                    byte[] bytes = new byte[(int) entry.getSize()];
                    new DataInputStream(jar.getInputStream(entry)).readFully(bytes);
                    String name = entry.getName().replaceAll("[.]class$", "").replace('/', '.');
                    classes.put(name, new ClassFile(bytes).forSharedJvm());
                }
            }
        }
    }

    public static void main(String[] arguments) {
        PrintStream messages = System.err;
        try {
            new Host(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length)).serve();
        } catch (Throwable error) {
            messages.println(error.getMessage());
        }
        Runtime.getRuntime().halt(0);
    }

    /** A thread cannot be killed, so one that outlives its case retires the whole JVM. */
    private void serve() throws IOException, InterruptedException {
        while (!Case.leftThreadsRunning()) {
            endBatch(0);
            runBatch();
        }
        endBatch(RETIRING);
    }

    private void runBatch() throws IOException, InterruptedException {
        ByteBuffer header = receive(5 * Integer.BYTES);
        int cases = header.getInt();
        ByteBuffer payload = receive(header.getInt());
        long timeLimitMs = header.getInt() & 0xFFFFFFFFL;
        header.getInt(); // The memory limit is on the JVM's command line.
        int outputLimitBytes = header.getInt();

        long batchStarted = System.nanoTime();
        do {
            String argument = takeString(payload);
            String[] words = arguments.clone();
            Collections.replaceAll(Arrays.asList(words), "{argument}", argument);
            byte[] stdin = placeFiles(payload);
            long started = System.nanoTime();
            Case run = new Case(outputLimitBytes);
            int ending = run.run(new CaseLoader(classes), mainClass, words, stdin, timeLimitMs);
            sendResult(run, ending, (int) ((System.nanoTime() - started) / 1000));
        } while (--cases > 0
                && !Case.leftThreadsRunning()
                && System.nanoTime() - batchStarted < LAST_START_NS);
    }

    /** Returns the first file's content, which is also stdin. */
    private static byte[] placeFiles(ByteBuffer payload) throws IOException {
        File folder = new File(System.getProperty("java.io.tmpdir"));
        emptyFolder(folder);
        byte[] stdin = null;
        for (int files = payload.getInt(); files > 0; files--) {
            try (OutputStream file = new FileOutputStream(new File(folder, takeString(payload)))) {
                byte[] content = new byte[payload.getInt()];
                payload.get(content);
                file.write(content);
                stdin = stdin == null ? content : stdin;
            }
        }
        return stdin;
    }

    private static void emptyFolder(File folder) throws IOException {
        for (File entry : folder.listFiles()) {
            if (!entry.delete()) {
                emptyFolder(entry);
                Files.delete(entry.toPath());
            }
        }
    }

    private void sendResult(Case run, int ending, int wallUs) throws IOException {
        byte[] stdout = run.stdout.toByteArray();
        byte[] stderr = run.stderr.toByteArray();
        int head = Math.min(stderr.length, STDERR_KEPT_BYTES);
        int tail = Math.min(stderr.length - head, STDERR_KEPT_BYTES);
        sendNumbers(ending, run.status, wallUs, stdout.length, head + tail, stderr.length);
        responses.write(stdout);
        responses.write(stderr, 0, head);
        responses.write(stderr, stderr.length - tail, tail);
    }

    private void endBatch(int code) throws IOException {
        sendNumbers(END_OF_BATCH, code, 0, 0, 0, 0);
        responses.flush();
    }

    private void sendNumbers(int... numbers) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(numbers.length * Integer.BYTES);
        buffer.order(ByteOrder.nativeOrder()).asIntBuffer().put(numbers);
        responses.write(buffer.array());
    }

    private ByteBuffer receive(int count) throws IOException {
        byte[] bytes = new byte[count];
        requests.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    private static String takeString(ByteBuffer payload) {
        StringBuilder text = new StringBuilder();
        for (byte next = payload.get(); next != 0; next = payload.get()) {
            text.append((char) next);
        }
        return text.toString();
    }
}
