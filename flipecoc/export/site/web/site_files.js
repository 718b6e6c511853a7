// The site's files. From disk a page may fetch nothing but scripts, so each data file is one: it calls
// `flipecocData` with its name and its JSON, gzipped and in base 64.

import { runScript } from "../../../views/browser/web/dom.js";
import { unpacked } from "../../../views/browser/web/unpack.js";

/** The other files are named by their content. These keep their names from one build to the next. */
const FIXED_NAMES = ["catalogue", "lessons"];

export class SiteFiles {
  constructor() {
    /** For each file that was asked for, the promise of its content. */
    this.asked = new Map();
    /** What the data files have handed over, until it is unpacked. */
    this.packed = new Map();
    Object.assign(window, { flipecocData: (name, packed) => this.packed.set(name, packed) });
  }

  /** A file is loaded once. One that failed is forgotten, so that it can be tried again. */
  once(path, load) {
    const fail = () => {
      this.asked.delete(path);
      throw new Error(`The file ${path} is missing or damaged, or the connection was lost.`);
    };
    if (!this.asked.has(path)) this.asked.set(path, load().catch(fail));
    return this.asked.get(path);
  }

  data(name) {
    const path = `data/${name}.js`;
    // The page's date in the address keeps a cache from answering with an earlier build's file.
    const version = FIXED_NAMES.includes(name) ? `?${Date.parse(document.lastModified)}` : "";
    return this.once(path, async () => {
      await runScript(path + version);
      const packed = this.packed.get(name);
      this.packed.delete(name);
      return JSON.parse(await unpacked(packed));
    });
  }
}
