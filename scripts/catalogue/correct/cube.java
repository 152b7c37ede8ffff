import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

// Rolling a cube as a student writes it in Java.
class Main {
    static final int[] DX = {0, 0, 0, -1, 1}, DY = {0, 1, -1, 0, 0}, BACK = {0, 2, 1, 4, 3};
    static int[] face = new int[6]; // top, bottom, then the faces towards moves 1 to 4

    static int[] numbers(BufferedReader reader) throws IOException {
        StringTokenizer words = new StringTokenizer(reader.readLine());
        int[] values = new int[words.countTokens()];
        for (int i = 0; i < values.length; i++) values[i] = Integer.parseInt(words.nextToken());
        return values;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int[] header = numbers(reader);
        int n = header[0], m = header[1], x = header[2], y = header[3];
        int[][] grid = new int[n][];
        for (int i = 0; i < n; i++) grid[i] = numbers(reader);
        StringBuilder out = new StringBuilder();
        for (int move : numbers(reader)) {
            int nx = x + DX[move], ny = y + DY[move];
            if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
            x = nx;
            y = ny;
            int top = face[0];
            face[0] = face[1 + BACK[move]];
            face[1 + BACK[move]] = face[1];
            face[1] = face[1 + move];
            face[1 + move] = top;
            if (grid[x][y] == 0) {
                grid[x][y] = face[1];
            } else {
                face[1] = grid[x][y];
                grid[x][y] = 0;
            }
            out.append(face[0]).append('\n');
        }
        System.out.print(out);
    }
}
