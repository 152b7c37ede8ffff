"""Rolling a cube as a student writes it: six named faces."""

STEPS = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}

n, m, x, y, k = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(n)]
moves = list(map(int, input().split()))
top = bottom = east = west = north = south = 0

for move in moves:
    nx, ny = x + STEPS[move][0], y + STEPS[move][1]
    if not (0 <= nx < n and 0 <= ny < m):
        continue
    x, y = nx, ny
    if move == 1:
        top, east, bottom, west = west, top, east, bottom
    elif move == 2:
        top, west, bottom, east = east, top, west, bottom
    elif move == 3:
        top, north, bottom, south = south, top, north, bottom
    else:
        top, south, bottom, north = north, top, south, bottom
    if grid[x][y] == 0:
        grid[x][y] = bottom
    else:
        bottom = grid[x][y]
        grid[x][y] = 0
    print(top)
