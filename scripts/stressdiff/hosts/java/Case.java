package stressdiff;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** One run of the user's main method, with streams of its own. */
public final class Case {
    static final int EXITED = 0, OUT_OF_TIME = 2, OUT_OF_OUTPUT = 4;
    private static final int STDERR_LIMIT_BYTES = 64 << 20;
    private static final long CHECK_EVERY_MS = 10;
    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static volatile Case current;

    final Capture stdout;
    final Capture stderr = new Capture(STDERR_LIMIT_BYTES);
    volatile int status;
    private volatile boolean exited;

    final class Capture extends ByteArrayOutputStream {
        private final int limit;
        private volatile boolean overflowed;
        private boolean closed;

        Capture(int limit) {
            this.limit = limit;
        }

        @Override
        public synchronized void write(byte[] bytes, int from, int length) {
            overflowed |= count + length > limit;
            if (!exited && !closed && !overflowed) {
                super.write(bytes, from, length);
            }
        }

        @Override
        public synchronized void close() {
            closed = true;
        }
    }

    Case(int outputLimitBytes) {
        stdout = new Capture(outputLimitBytes);
    }

    /** Stands in for System.exit. Whatever catches the error can print no more. */
    public static void exit(int status) {
        if (!current.exited) {
            current.status = status & 0xFF;
            current.exited = true;
        }
        throw new Error("System.exit");
    }

    static boolean leftThreadsRunning() {
        return THREADS.activeCount() > 0;
    }

    /** Like the JVM, waits for every thread that is not a daemon. Returns how it ended. */
    int run(ClassLoader loader, String mainClass, String[] arguments, byte[] stdin, long limitMs)
            throws InterruptedException {
        current = this;
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(stdin)));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true));
        long deadline = System.nanoTime() + limitMs * 1_000_000;
        Thread thread = new Thread(THREADS, () -> callMain(loader, mainClass, arguments), "main");
        thread.start();
        for (; thread != null; thread = exited ? null : anyUserThread()) {
            thread.join(CHECK_EVERY_MS);
            if (stdout.overflowed || stderr.overflowed) {
                return OUT_OF_OUTPUT;
            }
            if (System.nanoTime() > deadline) {
                return OUT_OF_TIME;
            }
        }
        return EXITED;
    }

    private void callMain(ClassLoader loader, String mainClass, String[] arguments) {
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (Throwable error) {
            if (!exited) {
                status = 1;
                System.err.print("Exception in thread \"main\" ");
                (error instanceof InvocationTargetException ? error.getCause() : error)
                        .printStackTrace();
            }
        }
    }

    private static Thread anyUserThread() {
        Thread[] threads = new Thread[THREADS.activeCount() + 1];
        for (int index = THREADS.enumerate(threads) - 1; index >= 0; index--) {
            if (!threads[index].isDaemon()) {
                return threads[index];
            }
        }
        return null;
    }
}
