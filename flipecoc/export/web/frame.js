// The player in a notebook's frame, which keeps the keys and the styles of the two apart.
//
// The output around the frame (output.js) sends a port, the theme, and the view to open, if it has one.
// Through the port it then sends each new theme, and hears of the player's height and view.

import { Player } from "../../views/browser/web/player/player.js";

export class Host {
  constructor(parent, run, step) {
    this.parent = parent;
    this.port = null;
    this.wasPresenting = false;
    this.player = new Player(parent, { onView: () => this.viewChanged() });
    window.onmessage = ({ source, data, ports }) => {
      if (source !== window.parent || !ports.length) return;
      window.onmessage = null;
      this.wear(data.theme);
      this.player.open(run, { step, ...data.view });
      this.connect(ports[0]);
    };
    this.followFocus();
    document.onfullscreenchange = () => {
      if (!document.fullscreenElement) this.player.setPresenting(false);
    };
  }

  connect(port) {
    this.port = port;
    port.onmessage = ({ data }) => this.wear(data.theme);
    new ResizeObserver(() => this.report()).observe(this.parent);
  }

  followFocus() {
    window.onfocus = () => (this.parent.dataset.hasFocus = true);
    window.onblur = () => (this.parent.dataset.hasFocus = false);
  }

  wear({ ink, paper, isDark }) {
    const page = document.documentElement;
    page.style.colorScheme = isDark ? "dark" : "light";
    page.style.background = paper;
    this.player.node.style.color = ink;
    this.player.node.style.setProperty("--page", paper);
  }

  viewChanged() {
    this.fillScreenToPresent();
    this.report();
  }

  /** Where the notebook forbids the full screen, the player presents in its frame. */
  fillScreenToPresent() {
    const { presenting } = this.player;
    if (presenting === this.wasPresenting) return;
    this.wasPresenting = presenting;
    if (presenting && document.fullscreenEnabled) document.documentElement.requestFullscreen();
    if (!presenting && document.fullscreenElement) document.exitFullscreen();
  }

  report() {
    const height = Math.ceil(this.parent.getBoundingClientRect().height);
    // Neither a hidden player nor one that fills the screen has the height that the notebook should keep.
    if (!height || document.fullscreenElement) return;
    const { step, name } = this.player.view();
    this.port.postMessage({ height, view: { step, name } });
  }
}
