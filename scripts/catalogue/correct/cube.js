const [[n, m, x0, y0], ...rest] = require("fs").readFileSync("/dev/stdin", "utf8")
  .trim().split("\n").map((line) => line.split(" ").map(Number));
let [x, y, face] = [x0, y0, [0, 0, 0, 0, 0, 0]];
for (const move of rest[n]) {
  const [nx, ny] = [x + [0, 0, 0, -1, 1][move], y + [0, 1, -1, 0, 0][move]];
  if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
  [x, y] = [nx, ny];
  const [to, from] = [1 + move, 1 + [0, 2, 1, 4, 3][move]];
  [face[0], face[to], face[1], face[from]] = [face[from], face[0], face[to], face[1]];
  if (rest[x][y]) [face[1], rest[x][y]] = [rest[x][y], 0]; else rest[x][y] = face[1];
  console.log(face[0]);
}
