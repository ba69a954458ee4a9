// The key to the cells, drawn as the board draws them.

const KEY_PIXELS = 18;
const RULE_PIXELS = 8;

// A cell among its neighbours, from polygons and their fills.
function drawRule(cells) {
  const canvas = document.createElement("canvas");
  const [xs, ys] = [0, 1].map((axis) => cells.flatMap(([points]) => points.map((p) => p[axis])));
  const [left, top, scale] = [Math.min(...xs), Math.min(...ys), RULE_PIXELS * devicePixelRatio];
  canvas.width = Math.ceil((Math.max(...xs) - left) * scale) + 2;
  canvas.height = Math.ceil((Math.max(...ys) - top) * scale) + 2;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  const pen = canvas.getContext("2d");
  pen.strokeStyle = "#9aa1ad";
  for (const [points, fill] of cells) {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(1 + (x - left) * scale, 1 + (y - top) * scale);
    pen.closePath();
    pen.fillStyle = fill;
    pen.fill();
    pen.stroke();
  }
  return canvas;
}

// The key to what a mode shows.
function fillLegend(list, board, mode) {
  const keys = [[2, "clue"], ...mode.legend];
  const roles = mode.secret ? [] : ["input", "output"].filter((role) => board[`${role}s`].length);
  const shows = [keys, roles].join();
  if (list.dataset.shows === shows) return;
  list.dataset.shows = shows;
  list.replaceChildren();
  if (board.rule.length) {
    addElement(list, "li").append(drawRule(board.rule), "a number on black sees the cells on blue");
  }
  if (board.hasDarkCells) keys.push([0, "dark cell", 1]);
  for (const [look, meaning, shape = 0] of keys) {
    const sprite = drawSprite(board, look, shape, KEY_PIXELS * devicePixelRatio);
    sprite.style.width = `${sprite.width / devicePixelRatio}px`;
    addElement(list, "li").append(sprite, meaning);
  }
  for (const role of roles) {
    addElement(addElement(list, "li"), "span", { className: `tag ${role}`, textContent: role });
  }
}
