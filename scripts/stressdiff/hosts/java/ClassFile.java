package stressdiff;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Fits a class for a shared JVM by editing its constant pool (JVM specification, 4.4). */
final class ClassFile {
    private static final int POOL_COUNT_AT = 8;
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    private static final int[] BYTES_BY_TAG = {
        0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
    };

    /** What would reach past the case: into the next one, or to the real descriptors. */
    private static final Pattern JVM_WIDE = Pattern.compile(
            "java/io/FileDescriptor\\..*|java/lang/ProcessBuilder\\..*|sun/.*"
                    + "|java/lang/Runtime\\.(exit|halt|exec|addShutdownHook)"
                    + "|java/lang/System\\.(setPropert.*|clearProperty|getProperties|console)"
                    + "|java/util/(logging|prefs)/.*|java/.*\\.(setDefault.*|setAccessible)");

    private final ByteBuffer bytes;
    private final int[] entryAt;
    private final int poolEnd;

    ClassFile(byte[] original) {
        bytes = ByteBuffer.wrap(original.clone());
        entryAt = new int[bytes.getChar(POOL_COUNT_AT)];
        int at = POOL_COUNT_AT + 2;
        for (int index = 1; index < entryAt.length; index++) {
            entryAt[index] = at;
            int tag = bytes.get(at);
            at += BYTES_BY_TAG[tag] + (tag == UTF8 ? bytes.getChar(at + 1) : 0);
            if (tag == LONG || tag == DOUBLE) {
                index++;
            }
        }
        poolEnd = at;
    }

    /** Points System.exit at Case.exit, since new JDKs have no SecurityManager to catch it. */
    byte[] forSharedJvm() throws IOException {
        int caseName = entryAt.length;
        int caseClass = caseName + 1;
        for (int at : entryAt) {
            if (at == 0 || (bytes.get(at) != FIELD && bytes.get(at) != METHOD)) {
                continue;
            }
            String member = nameIn(bytes.getChar(at + 1)) + "." + nameIn(bytes.getChar(at + 3));
            if (JVM_WIDE.matcher(member).matches()) {
                throw new UnsupportedOperationException("it uses " + member.replace('/', '.'));
            }
            if (member.equals("java/lang/System.exit")) {
                bytes.putChar(at + 1, (char) caseClass);
            }
        }
        bytes.putChar(POOL_COUNT_AT, (char) (caseClass + 1));

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes.array(), 0, poolEnd);
        out.writeByte(UTF8);
        out.writeUTF("stressdiff/Case");
        out.writeByte(CLASS);
        out.writeChar(caseName);
        out.write(bytes.array(), poolEnd, bytes.capacity() - poolEnd);
        return result.toByteArray();
    }

    /** Class and name-and-type entries both begin with the index of their name. */
    private String nameIn(int index) {
        int at = entryAt[bytes.getChar(entryAt[index] + 1)];
        return new String(bytes.array(), at + 3, bytes.getChar(at + 1), StandardCharsets.UTF_8);
    }
}
