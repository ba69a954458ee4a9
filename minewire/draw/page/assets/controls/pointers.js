// Mouse and touch on the board. `actions` has hover, click, flag and chord, which take a point of
// the screen and whether a finger chose it.

const DRAG_PIXELS = 8;
const HOLD_MILLISECONDS = 450;
const [LEFT, RIGHT] = [1, 2]; // as `event.buttons` has them

// What a press of these buttons does. On a Mac, Ctrl makes the left button the right one.
function actionOf(buttons, withCtrl) {
  if (buttons === LEFT) return withCtrl ? "flag" : "click";
  return buttons === RIGHT ? "flag" : "chord";
}

function listenToPointers(canvas, view, actions) {
  const pointers = new Map();
  let press = null; // a press that may yet be a click
  const place = (event) => [event.offsetX, event.offsetY];
  const forget = () => {
    clearTimeout(press?.timer);
    press = null;
  };
  // The middle of the pointers, and how far the first lies from it.
  const grip = () => {
    const points = [...pointers.values()];
    const [x, y] = [0, 1].map(
      (axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length,
    );
    return [x, y, Math.hypot(points[0][0] - x, points[0][1] - y)];
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    forget();
    if (pointers.size > 1) return;
    const at = place(event);
    press = { at, buttons: event.buttons || LEFT, withCtrl: event.ctrlKey };
    if (event.pointerType === "mouse") return;
    press.timer = setTimeout(() => {
      forget();
      actions.flag(at, true);
    }, HOLD_MILLISECONDS);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return actions.hover(place(event));
    // A second button goes down as a move, and the pointer is up only once all buttons are.
    if (press) press.buttons |= event.buttons;
    if (press && Math.hypot(event.offsetX - press.at[0], event.offsetY - press.at[1]) < DRAG_PIXELS)
      return;
    forget();
    const [x, y, spread] = grip();
    pointers.set(event.pointerId, place(event));
    const [newX, newY, newSpread] = grip();
    view.pan(newX - x, newY - y);
    if (spread && newSpread) view.zoom(newSpread / spread, [newX, newY]);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      const done = type === "pointerup" && press;
      pointers.delete(event.pointerId);
      forget();
      if (done)
        actions[actionOf(done.buttons, done.withCtrl)](done.at, event.pointerType === "touch");
    });
  }
  canvas.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "mouse" && actions.hover(null),
  );
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would start scrolling.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  const onWheel = (event) => {
    // Inside another page, the wheel is for scrolling that one.
    if (IS_EMBEDDED && !event.ctrlKey && !event.metaKey) return actions.passWheel();
    event.preventDefault();
    // A pinch on a touchpad arrives as a slow wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    view.zoom(Math.exp(-pixels / 450), place(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
