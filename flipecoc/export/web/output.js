// A notebook's output. It holds a picture, and this puts the player in its place, in a frame (frame.js).
//
// It runs in the notebook's own page. It leaves no name there, so outputs know nothing of each other.

import { unpacked } from "../../views/browser/web/unpack.js";

const MID_GREY = 128;

/** A computed colour as [red, green, blue, opacity]. */
function channelsOf(colour) {
  const [red, green, blue, opacity = 1] = colour.match(/[\d.]+/g).map(Number);
  return [red, green, blue, opacity];
}

/** The nearest opaque background behind a node. */
function paperBehind(node) {
  for (let box = node; box; box = box.parentElement) {
    const colour = getComputedStyle(box).backgroundColor;
    const opacity = channelsOf(colour)[3];
    if (opacity === 1) return colour;
  }
  return "Canvas";
}

class NotebookOutput {
  constructor(node, packedPage, title) {
    this.node = node;
    this.packedPage = packedPage;
    this.title = title;
    this.frame = null;
    this.port = null;
    this.view = null;
    this.themeSent = "";
    // A notebook marks its theme with an attribute of its body.
    this.themeWatcher = new MutationObserver(() => this.sendTheme());
    new IntersectionObserver((entries) => this.sightChanged(entries)).observe(node);
  }

  /** A long notebook opens quickly, since a player starts only when it is first seen. */
  sightChanged(entries) {
    // The body must not hold on to an output that has been cleared.
    this.themeWatcher.disconnect();
    if (!entries.at(-1).isIntersecting) return;
    this.themeWatcher.observe(document.body, { attributes: true });
    if (this.frame) this.sendTheme();
    else this.addFrame();
  }

  async addFrame() {
    const frame = document.createElement("iframe");
    this.frame = frame;
    frame.title = this.title;
    frame.allow = "fullscreen";
    frame.style.cssText = "display: block; width: 100%; height: 0; margin: 0; border: 0";
    frame.srcdoc = await unpacked(this.packedPage);
    // A frame loads again whenever the notebook moves it, or takes it out of the page and puts it back.
    frame.onload = () => this.connect(frame);
    this.node.append(frame);
  }

  connect(frame) {
    const channel = new MessageChannel();
    const theme = this.theme();
    this.themeSent = JSON.stringify(theme);
    this.port = channel.port1;
    this.port.onmessage = ({ data }) => {
      this.view = data.view;
      frame.style.height = `${data.height}px`;
      this.node.querySelector("img")?.remove();
    };
    frame.contentWindow.postMessage({ theme, view: this.view }, "*", [channel.port2]);
  }

  theme() {
    const ink = getComputedStyle(this.node).color;
    const [red, green, blue] = channelsOf(ink);
    return { ink, paper: paperBehind(this.node), isDark: (red + green + blue) / 3 > MID_GREY };
  }

  sendTheme() {
    if (!this.port || !this.node.isConnected) return;
    const theme = this.theme();
    if (JSON.stringify(theme) === this.themeSent) return;
    this.themeSent = JSON.stringify(theme);
    this.port.postMessage({ theme });
  }
}

/** Start each output that has this `mark` and still waits. The same output can be in a page many times. */
export function startOutputs(mark, packedPage) {
  for (const node of document.querySelectorAll(`[data-flipecoc="${mark}"]`)) {
    node.removeAttribute("data-flipecoc");
    new NotebookOutput(node, packedPage, node.querySelector("img")?.alt);
  }
}
