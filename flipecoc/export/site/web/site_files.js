// The site's files. From disk a page may fetch nothing but scripts, so each data file is one: it calls
// `flipecocData` with its name and its JSON, gzipped and in base 64.

import { runScript } from "../../../views/browser/web/dom.js";
import { unpacked } from "../../../views/browser/web/unpack.js";

/** The other files are named by their content. These keep their names from one build to the next. */
const FIXED_NAMES = ["catalogue", "lessons"];
/** For each file that was asked for, the promise of its content. */
const contents = new Map();
/** What the data files have handed over, by name. */
const packed = new Map();
Object.assign(window, { flipecocData: (name, text) => packed.set(name, text) });

async function load(name) {
  const path = `data/${name}.js`;
  // The page's date in the address keeps a cache from answering with an earlier build's file.
  const version = FIXED_NAMES.includes(name) ? `?${Date.parse(document.lastModified)}` : "";
  try {
    await runScript(path + version);
    return JSON.parse(await unpacked(packed.get(name)));
  } catch {
    contents.delete(name); // so that it can be tried again
    throw new Error(`The file ${path} is missing or damaged, or the connection was lost.`);
  }
}

export function readData(name) {
  if (!contents.has(name)) contents.set(name, load(name));
  return contents.get(name);
}
