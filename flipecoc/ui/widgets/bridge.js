// Joins the player and the charts to Streamlit. Streamlit calls a component again whenever its data or
// the theme changes, so each one keeps its objects in `mounted` and only updates them.

const mounted = new WeakMap();
const REST_MS = 350; // how long the player must rest on a step before the server is told

function plotlyReady(source) {
  const page = /** @type {any} */ (window);
  page.flipecocPlotly ??= new Promise((onload) =>
    document.head.append(element("script", { src: source, onload })),
  );
  return page.flipecocPlotly;
}

/** Change the address without a history entry or a call to the server. */
function writeAddress(change) {
  const url = new URL(location.href);
  change(url);
  url.search = url.search.replace(/%(2C|3A|7E)/g, decodeURIComponent); // Lists stay readable.
  try {
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  } catch {
    // Safari limits how often this may be done. The address is written again when the player rests.
  }
}

function showAddress({ data }) {
  writeAddress((url) => {
    const kept = [...url.searchParams].filter(([name]) => name.startsWith("embed"));
    url.search = String(new URLSearchParams([...data.query, ...kept]));
    // The player is ahead of the server in knowing the step.
    const player = document.querySelector(".fe-player[data-linked=true]");
    if (player && url.searchParams.has("step"))
      url.searchParams.set("step", player.getAttribute("data-step") ?? "0");
  });
}

function pressOnce({ data, parentElement }) {
  if (mounted.has(parentElement)) return;
  mounted.set(parentElement, {});
  const attempt = () => {
    const button = document.querySelector(data.selector);
    if (button) button.click();
    else if (parentElement.isConnected) setTimeout(attempt, 50);
  };
  attempt();
}

function makePlayer(state) {
  const tell = () => {
    clearTimeout(state.timer);
    const step = state.player.moment().settled;
    if (step !== state.told)
      state.component.setStateValue("place", { run: state.identity, step: (state.told = step) });
  };
  const player = new Player(state.component.parentElement, {
    onStep(step, resting) {
      if (!state.component.data.linked) return;
      writeAddress((url) => url.searchParams.set("step", step));
      clearTimeout(state.timer);
      if (resting) state.timer = setTimeout(tell, REST_MS);
    },
    onCell(row, column) {
      if (state.component.data.editable) state.component.setTriggerValue("cell", [row, column]);
    },
  });
  // Whatever is used next, such as Export, must find the server at the step that is on screen.
  const leave = (event) => {
    if (
      player.node.contains(event.target) ||
      !event.target.closest?.("button, input, a, summary, [role=slider]")
    )
      return;
    if (player.playing) player.toggle();
    if (state.component.data.linked) tell();
  };
  for (const type of ["pointerdown", "focusin"])
    document.addEventListener(type, leave, { signal: player.listeners.signal, capture: true });
  return player;
}

function showPlayer(state) {
  const { data } = state.component;
  const player = (state.player ??= makePlayer(state));
  const look = JSON.stringify([themeOf(player.node), data.guessing]);
  const isNew = state.identity !== data.identity;
  if (!isNew && state.look === look) return;
  if (isNew) clearTimeout(state.timer);
  Object.assign(state, { identity: data.identity, look }, isNew && { told: data.step });
  player.guessing = data.guessing;
  Object.assign(player.node.dataset, { editable: data.editable, linked: data.linked });
  player.load(JSON.parse(data.run), isNew ? data.step : player.step);
  if (data.linked) writeAddress((url) => url.searchParams.set("step", player.step));
}

function showCharts(state) {
  const { data, parentElement } = state.component;
  if (!state.charts) {
    const grid = element("div", { class: "fe-grid" });
    parentElement.append(element("div", { class: "fe" }, grid));
    const onPick = (point, figure) =>
      state.component.data.pickable &&
      state.component.setTriggerValue("picked", { ...point, chart: figure.key });
    state.charts = new ChartGroup(grid, onPick);
  }
  const { node } = state.charts;
  node.style.setProperty("--across", data.across);
  node.style.setProperty("--height", `${data.height}px`);
  node.dataset.pickable = data.pickable;
  state.charts.load(JSON.parse(data.figures));
  state.charts.show({ settled: data.step, trial: data.step, hideFuture: false });
}

function mount(component) {
  if (component.data.kind === "address") return showAddress(component);
  if (component.data.kind === "press") return pressOnce(component);
  if (!mounted.has(component.parentElement)) mounted.set(component.parentElement, {});
  const state = mounted.get(component.parentElement);
  state.component = component;
  if (!("Plotly" in window) && !state.waiting)
    component.parentElement.append((state.waiting = element("p", {}, "Loading the charts…")));
  plotlyReady(component.data.plotly).then(() => {
    state.waiting?.remove();
    if (mounted.get(component.parentElement) === state)
      (component.data.kind === "player" ? showPlayer : showCharts)(state);
  });
  return () => {
    mounted.delete(component.parentElement);
    clearTimeout(state.timer);
    state.player?.destroy();
    state.charts?.load([]);
    state.charts?.node.parentElement.remove();
  };
}
