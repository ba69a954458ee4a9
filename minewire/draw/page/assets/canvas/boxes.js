// The outlines of gadgets, and the labels of clauses and gates.

const LABEL_PIXELS = [8, 20]; // the least and the greatest size of a label's letters

function boxesInSight(view, boxes) {
  const [[left, top], [right, bottom]] = [
    view.toBoard([0, 0]),
    view.toBoard([view.width, view.height]),
  ];
  return boxes.filter(
    ({ box }) => box[0] < right && box[2] > left && box[1] < bottom && box[3] > top,
  );
}

function traceBoxes(context, view, boxes) {
  context.beginPath();
  for (const { loops, x, y } of boxes) {
    for (const loop of loops) {
      const points = loop.map(([dx, dy]) => view.toScreen([x + dx, y + dy]));
      trace(context, points);
    }
  }
}

// Each label's text with its font and its box on the screen, if it is large enough to read.
function letterLabels(context, view, labels, mode) {
  const font = (size) => `600 ${size}px system-ui, sans-serif`;
  context.font = font(100);
  return labels.flatMap(({ foot, x, y, signal, cell, isClause }) => {
    const value = cell === null ? UNKNOWN : mode.value({ cell });
    const text = value === UNKNOWN ? signal : `${signal} = ${value}`;
    const [[left, top], [right, bottom]] = foot.map(([dx, dy]) => view.toScreen([x + dx, y + dy]));
    const length = context.measureText(text).width / 100;
    const [least, most] = LABEL_PIXELS;
    const size = Math.min(most, Math.max(least, 1.7 * view.scale), (right - left) / length);
    if (size < least) return [];
    const [width, height] = [length * size + 8, 1.35 * size];
    const box = [(left + right - width) / 2, (top + bottom - height) / 2, width, height];
    return [{ text, value, isFalse: isClause && value === 0, font: font(size), box }];
  });
}
