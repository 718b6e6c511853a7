// plotly.js takes far longer to start than all else, so it is loaded only when one of its charts is in sight.

import { runScript } from "../dom.js";

const RETRY_MS = 2000;
/** The address of plotly.js, or a function that makes one. */
let source = null;
let loading = null;

export function setPlotlySource(address) {
  source = address;
}

export function hasPlotly() {
  return "Plotly" in window;
}

/** The page's `data-plotly` tells an empty chart what to say: see chart.css. */
async function load() {
  const address = typeof source === "function" ? await source() : source;
  for (;;) {
    await runScript(address).catch(() => {});
    document.documentElement.dataset.plotly = hasPlotly() ? "ready" : "failed";
    if (hasPlotly()) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

export function plotlyReady() {
  loading ??= hasPlotly() ? Promise.resolve() : load();
  return loading;
}
