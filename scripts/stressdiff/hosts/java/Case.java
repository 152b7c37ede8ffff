package stressdiff;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** One run of the user's main method, with streams of its own. */
public final class Case {
    private static final long CHECK_EVERY_MS = 10;
    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static final OutputStream STDOUT = buffered(FileDescriptor.out);
    private static final OutputStream STDERR = buffered(FileDescriptor.err);
    private static volatile Case current;

    private volatile int status;
    private volatile boolean exited;

    /** Passes bytes on until the run is over. Closing it leaves the real stream open. */
    private final class Output extends OutputStream {
        private final OutputStream real;
        private boolean closed;

        Output(OutputStream real) {
            this.real = real;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            if (!exited && !closed) {
                real.write(bytes, from, length);
            }
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    private static OutputStream buffered(FileDescriptor descriptor) {
        return new BufferedOutputStream(new FileOutputStream(descriptor), 1 << 16);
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

    /** Like the JVM, waits for every thread that is not a daemon. Returns the exit status. */
    int run(ClassLoader loader, String mainClass, String[] arguments, byte[] stdin)
            throws InterruptedException, IOException {
        current = this;
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(stdin)));
        System.setOut(new PrintStream(new BufferedOutputStream(new Output(STDOUT), 256), true));
        System.setErr(new PrintStream(new BufferedOutputStream(new Output(STDERR), 256), true));
        Thread thread = new Thread(THREADS, () -> callMain(loader, mainClass, arguments), "main");
        thread.start();
        for (; thread != null; thread = exited ? null : anyUserThread()) {
            thread.join(CHECK_EVERY_MS);
        }
        exited = true;
        STDOUT.flush();
        STDERR.flush();
        return status;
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
