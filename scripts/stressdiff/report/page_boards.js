// Draws boards, marks and arrows as SVG. A cell is CELL units wide, and centred on its
// row and column times CELL. A view is the part to draw: {rows: [first, last], columns: [...]}.
"use strict";

const CELL = 100;
const HALF = CELL / 2;
const MARK_RADIUS = 31;

function shape(name, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const span = ([first, last]) => last - first + 1;
const within = (line, [first, last]) => line >= first && line <= last;
const shows = (view, [row, column]) => within(row, view.rows) && within(column, view.columns);
const longerSide = (view) => Math.max(span(view.rows), span(view.columns));
const placed = ([row, column]) => `translate(${column * CELL} ${row * CELL})`;
const pointOf = (key) => key.split(",").map(Number);

function drawMark(point, text, role) {
  const mark = shape("g", { class: `mark ${role}`, transform: placed(point) });
  mark.classList.toggle("zero", text === "0");
  mark.classList.toggle("long", text.length > 1);
  if (role !== "plain") mark.append(shape("circle", { r: MARK_RADIUS }));
  mark.append(shape("text", {}, text));
  if (role === "idle") mark.append(shape("text", { class: "sleep", x: 34, y: -34 }, "z"));
  return mark;
}

// `from` and `to` are [x, y]. A throw is curved, so that it never covers the step that caused it.
function drawStroke(kind, [x1, y1], [x2, y2], weight) {
  const bend = kind === "throw" ? Math.min(0.45, 70 / Math.hypot(x2 - x1, y2 - y1)) : 0;
  const viaX = (x1 + x2) / 2 + (y2 - y1) * bend;
  const viaY = (y1 + y2) / 2 - (x2 - x1) * bend;
  const angle = Math.atan2(y2 - viaY, x2 - viaX);
  const spread = kind === "blocked" ? Math.PI / 2 : 0.6;
  const barb = (turn) =>
    `${x2 - 2.7 * weight * Math.cos(angle + turn)} ${y2 - 2.7 * weight * Math.sin(angle + turn)}`;
  const head = `M${barb(spread)}L${x2} ${y2}L${barb(-spread)}`;
  const d = `M${x1} ${y1}Q${viaX} ${viaY} ${x2} ${y2}${head}`;
  return shape(
    "g",
    { class: `arrow ${kind}` },
    shape("path", { d, class: "halo", "stroke-width": weight + 4 }),
    shape("path", { d, "stroke-width": weight }),
  );
}

// An arrow that leaves the view is cut short in the margin; it runs straight or diagonally.
function lastDrawnPoint(view, { start, end }) {
  const point = [...start];
  while (shows(view, point) && String(point) !== String(end)) {
    point[0] += Math.sign(end[0] - point[0]);
    point[1] += Math.sign(end[1] - point[1]);
  }
  return point;
}

function drawArrow(board, view, marks, arrow) {
  const { start, kind } = arrow;
  const end = lastDrawnPoint(view, arrow);
  const heading = Math.atan2(end[0] - start[0], end[1] - start[1]);
  const swerve = kind === "throw" ? 0.9 : 0;
  const off = ([row, column], angle, reach) => [
    column * CELL + reach * Math.cos(angle),
    row * CELL + reach * Math.sin(angle),
  ];
  const out = kind !== "blocked" && !shows(board, end);
  const crowded = out || swerve || marks.has(String(end));
  const clearance = kind === "blocked" ? HALF - 4 : crowded ? MARK_RADIUS + 3 : 8;
  const stroke = drawStroke(
    kind,
    off(start, heading - swerve, MARK_RADIUS + 2),
    off(end, heading + Math.PI + swerve, clearance),
    Math.min(5 + longerSide(view) / 6, 11),
  );
  if (!out) return [stroke];
  const tag = shape("rect", { x: -32, y: -20, width: 64, height: 40, rx: 20 });
  const word = shape("text", {}, "out");
  return [shape("g", { class: "out", transform: placed(end) }, tag, word), stroke];
}

// Only the board's own edges get a line, so a zoomed view shows where the board goes on.
function drawCells(board, view) {
  const [top, bottom] = [view.rows[0] * CELL - HALF, view.rows[1] * CELL + HALF];
  const [left, right] = [view.columns[0] * CELL - HALF, view.columns[1] * CELL + HALF];
  let rules = "";
  for (let y = top + CELL; y < bottom; y += CELL) rules += `M${left} ${y}H${right}`;
  for (let x = left + CELL; x < right; x += CELL) rules += `M${x} ${top}V${bottom}`;
  const edges = [
    view.rows[0] === board.rows[0] ? `M${left} ${top}H${right}` : "",
    view.rows[1] === board.rows[1] ? `M${left} ${bottom}H${right}` : "",
    view.columns[0] === board.columns[0] ? `M${left} ${top}V${bottom}` : "",
    view.columns[1] === board.columns[1] ? `M${right} ${top}V${bottom}` : "",
  ];
  return [
    shape("rect", { class: "cell", x: left, y: top, width: right - left, height: bottom - top }),
    shape("path", { class: "rule", d: rules }),
    shape("path", { class: "edge", d: edges.join("") }),
  ];
}

function drawAxes(view) {
  const size = Math.min(20 + 2 * longerSide(view), 56);
  const gap = HALF + size;
  const axes = shape("g", { class: "axis", "font-size": size });
  for (let row = view.rows[0]; row <= view.rows[1]; row++)
    axes.append(shape("text", { x: view.columns[0] * CELL - gap, y: row * CELL }, row));
  for (let column = view.columns[0]; column <= view.columns[1]; column++)
    axes.append(shape("text", { x: column * CELL, y: view.rows[0] * CELL - gap }, column));
  return axes;
}

function canvas(view, margin, cellPixels) {
  const [width, height] = [view.columns, view.rows].map((lines) => span(lines) * CELL + 2 * margin);
  const [x, y] = [view.columns, view.rows].map(([first]) => first * CELL - HALF - margin);
  const svg = shape("svg", { viewBox: `${x} ${y} ${width} ${height}`, role: "img" });
  svg.style.maxWidth = `${(width / CELL) * cellPixels}px`;
  return svg;
}

function drawGrid(board, view, marks, arrows) {
  const svg = canvas(view, 0.9 * CELL, 60);
  svg.append(...drawCells(board, view), drawAxes(view));
  for (const [key, [text, role]] of marks)
    if (shows(view, pointOf(key))) svg.append(drawMark(pointOf(key), text, role));
  for (const arrow of arrows)
    if (shows(view, arrow.start)) svg.append(...drawArrow(board, view, marks, arrow));
  return svg;
}

function drawDiagram(board, marks) {
  const svg = canvas(board, 4, 46);
  for (const [row, column, label] of board.labels) {
    const mark = drawMark([0, 0], ...marks.get(`${row},${column}`));
    mark.setAttribute("transform", "translate(0 14) scale(0.9)");
    const tile = shape("rect", { class: "cell", x: -48, y: -48, width: 96, height: 96, rx: 8 });
    const name = shape("text", { class: "label", y: -31 }, label);
    svg.append(shape("g", { transform: placed([row, column]) }, tile, name, mark));
  }
  return svg;
}

function drawIcon(content) {
  return shape("svg", { viewBox: "-38 -38 76 76", "aria-hidden": true }, content);
}
