// Rolling a cube as a student writes it in C++.
#include <iostream>
using namespace std;

int grid[20][20];
int face[6]; // top, bottom, then the faces towards moves 1 to 4
const int DX[] = {0, 0, 0, -1, 1}, DY[] = {0, 1, -1, 0, 0}, BACK[] = {0, 2, 1, 4, 3};

int main() {
    int n, m, x, y, k;
    cin >> n >> m >> x >> y >> k;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            cin >> grid[i][j];
    while (k--) {
        int move;
        cin >> move;
        int nx = x + DX[move], ny = y + DY[move];
        if (nx < 0 || nx >= n || ny < 0 || ny >= m)
            continue;
        x = nx;
        y = ny;
        swap(face[0], face[1 + move]);
        swap(face[0], face[1]);
        swap(face[0], face[1 + BACK[move]]);
        if (grid[x][y] == 0) {
            grid[x][y] = face[1];
        } else {
            face[1] = grid[x][y];
            grid[x][y] = 0;
        }
        cout << face[0] << '\n';
    }
    return 0;
}
