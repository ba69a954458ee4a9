// The buttons of the panel and of the bar below the board.

// A typed chance, such as 3/8, 0.375 or 37.5%; NaN if it is none.
function readChance(typed) {
  const [, number, mark, divisor] =
    /^([\d.]+)(?:(%)|\/(\d+))?$/.exec(typed.replace(/\s/g, "")) ?? [];
  const chance = number / (mark ? 100 : (divisor ?? 1));
  return chance <= 1 ? chance : NaN;
}

// Hide what this board has no use for.
function hideUnused(board) {
  const { question } = board;
  for (const button of byId("modes").children) {
    button.hidden = !board.modes.includes(button.dataset.mode);
  }
  byId("modes").hidden = board.modes.length === 1;
  byId("outlines").parentElement.hidden = !board.gadgets.length;
  byId("labels").parentElement.hidden = !board.pins.length && !board.labels.length;
  byId("values").parentElement.hidden = !board.modes.includes("compute");
  for (const part of document.querySelectorAll("[data-game]")) {
    part.hidden = part.dataset.game !== (question ? "whole" : "clues");
  }
  for (const part of document.querySelectorAll("[data-problem]")) {
    part.hidden = !part.dataset.problem.split(" ").includes(question?.problem);
  }
  byId("step").hidden = !board.steps;
  byId("signal-cells").hidden = !board.covered.length;
  byId("glossary").textContent = question?.glossary ?? "";
}

function connectButtons(page) {
  const { board, view, memory } = page;
  hideUnused(board);
  for (const button of byId("modes").children)
    button.onclick = () => page.open(button.dataset.mode);
  byId("recall").hidden = !memory.forgotten;
  let visits = 0;
  const move = (name) => () => page.change(() => page.mode[name]());
  const setAll = (value) => {
    page.inputs.forgetTyping();
    page.change(() => page.mode.set(board.inputs.map(value)));
  };
  const recall = () => memory.exchange(memory.forgotten);
  const clicks = {
    random: () => setAll(() => Number(Math.random() < 0.5)),
    zeros: () => setAll(() => 0),
    find: () => page.visit(page.mode.broken[visits++ % page.mode.broken.length]),
    fill: move("fill"),
    clear: move("clear"),
    hint: move("hint"),
    step: move("hint"),
    follow: move("follow"),
    restart: move("restart"),
    yes: () => page.mode.answer(1),
    no: () => page.mode.answer(0),
    reveal: () => page.mode.answer(null),
    replay: () => page.mode.toggle(),
    adopt: () => {
      const { mines } = page.mode;
      page.choose("play");
      page.change(() => page.mode.takeOver(mines));
      byId("overlay").focus();
    },
    undo: () => (page.hasJustForgotten ? recall() : page.travel("undo")),
    redo: () => page.travel("redo"),
    closer: () => view.zoom(1.5),
    farther: () => view.zoom(1 / 1.5),
    fit: () => view.fit(),
    forget: () => memory.exchange(),
    recall,
  };
  for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
  byId("round").oninput = (event) => page.mode.pause(event.target.valueAsNumber);
  byId("answer").onsubmit = (event) => {
    event.preventDefault();
    const chance = readChance(byId("chance").value);
    if (Number.isNaN(chance)) page.mode.tell(["Type a chance, such as 3/8, 0.375 or 37.5%."]);
    else page.mode.answer(chance);
  };
}
