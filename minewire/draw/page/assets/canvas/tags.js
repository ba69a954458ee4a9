// Where the pins' tags go on the screen: each as near its pin as there is room.

const GRAIN = 4; // pixels a side in the map of what is taken
const CROWDED = 0.2; // the share of the screen from which tags shrink to names
const FARTHEST = 420; // pixels that a tag goes from its pin so as to hide nothing
const MOST_FAILURES = 8; // after so many tags without room, the rest are not tried

// The middles to try for a tag: where the data says, its mirror images, and then growing rings.
function* tagPlaces([x, y], [right, down], farthest) {
  for (const vertical of [down, -down]) {
    for (const across of [right, -right]) yield [x + across, y + vertical];
  }
  for (let radius = 20; radius < farthest; radius += 10) {
    for (let along = 0; along < 2 * Math.PI * radius; along += 12) {
      const angle = Math.atan2(down, right) + along / radius;
      yield [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    }
  }
}

// The parts of a screen that are taken. A box is [left, top, width, height].
class Room {
  constructor(width, height) {
    Object.assign(this, { width, height, across: Math.ceil(width / GRAIN) + 1 });
    this.taken = new Uint8Array(this.across * (Math.ceil(height / GRAIN) + 1));
  }

  everyGrain([x, y, width, height], test) {
    for (let row = Math.floor(y / GRAIN); row * GRAIN < y + height; row++) {
      for (let column = Math.floor(x / GRAIN); column * GRAIN < x + width; column++) {
        if (!test(row * this.across + column)) return false;
      }
    }
    return true;
  }

  isFree(box) {
    const [x, y, width, height] = box;
    const inside = x >= 1 && y >= 1 && x + width < this.width && y + height < this.height;
    return inside && this.everyGrain(box, (grain) => !this.taken[grain]);
  }

  // The first free box of that size round one of these middles.
  find(middles, [width, height]) {
    for (const [x, y] of middles) {
      const box = [x - width / 2, y - height / 2, width, height];
      if (this.isFree(box)) return box;
    }
    return null;
  }

  take([x, y, width, height]) {
    const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
    const [right, bottom] = [Math.min(x + width, this.width), Math.min(y + height, this.height)];
    this.everyGrain([left, top, right - left, bottom - top], (grain) => (this.taken[grain] = 1));
  }
}

class Tags {
  constructor(board, view, context) {
    Object.assign(this, { board, view, context, placed: [], leftOut: 0, brief: false });
  }

  get font() {
    return `600 ${this.brief ? 10 : 13}px system-ui, sans-serif`;
  }

  text(pin, value) {
    return this.brief || value === UNKNOWN ? pin.label : `${pin.label} = ${value}`;
  }

  size(pin) {
    this.context.font = this.font;
    const { width } = this.context.measureText(this.text(pin, 0));
    return this.brief ? [width + 6, 13] : [width + 14, 23];
  }

  // `taken` are boxes that no tag may cover.
  arrange(wanted, taken) {
    const { board, view } = this;
    const key = [wanted, taken, view.x, view.y, view.scale, view.width, view.height].join();
    if (key === this.key) return;
    const pins = wanted ? board.pins.filter(({ cell }) => view.sees(cell)) : [];
    const points = pins.map(({ cell }) => view.toScreen(board.centre(cell)));
    Object.assign(this, { key, placed: [], brief: false });
    const area = pins.reduce((sum, pin) => sum + 23 * (8 * pin.label.length + 40), 0);
    this.brief = view.scale < LEGIBLE && area > CROWDED * view.width * view.height;
    // A tag looks for room that hides no number, and failing that, no covered cell.
    const [clear, spare] = [
      this.roomLeft(taken, points, true),
      this.roomLeft(taken, points, false),
    ];
    const reach = Math.max(view.scale, this.brief ? 8 : LEGIBLE);
    for (const [index, pin] of pins.entries()) {
      if (index - this.placed.length >= MOST_FAILURES) break;
      const [at, size] = [points[index], this.size(pin)];
      const offset = pin.offset.map((length) => length * reach);
      const box =
        clear.find(tagPlaces(at, offset, FARTHEST), size) ??
        spare.find(tagPlaces(at, offset, 260), size);
      if (!box) continue;
      for (const room of [clear, spare]) room.take(box);
      this.placed.push({ pin, at, box });
    }
    this.leftOut = pins.length - this.placed.length;
  }

  // The screen without these boxes, the pins at these points, and the cells that can be made out.
  roomLeft(taken, points, sparesClues) {
    const { board, view } = this;
    const [room, half] = [new Room(view.width, view.height), Math.max(2, 0.4 * view.scale)];
    const take = ([x, y]) => room.take([x - half, y - half, 2 * half, 2 * half]);
    for (const box of taken) room.take(box);
    points.forEach(take);
    if (!points.length || view.scale < (sparesClues ? DETAIL : LEGIBLE)) return room;
    const [top, left, bottom, right] = view.visible();
    for (let row = top; row < bottom; row++) {
      for (let cell = row * board.width + left; cell < row * board.width + right; cell++) {
        const matters = sparesClues ? board.cells[cell] > 0 : board.cells[cell] === COVERED;
        if (matters) take(view.toScreen(board.centre(cell)));
      }
    }
    return room;
  }

  // The pin whose tag is at a point of the screen, or else within `slack` pixels of it.
  at([px, py], slack = 0) {
    const gap = ({ box: [x, y, width, height] }) =>
      Math.max(x - px, px - x - width, y - py, py - y - height);
    const near = this.placed.filter((tag) => gap(tag) <= slack);
    return near.sort((one, other) => gap(one) - gap(other))[0]?.pin;
  }
}
