// What the site says of a link to a run that it lacks.

import { element } from "../../../views/browser/web/dom.js";
import { isFileName, valueLabel } from "./catalogue.js";

export function differenceInWords(catalogue, run, wanted, setting) {
  const held = valueLabel(setting, catalogue.valueIn(run, setting));
  return `${setting.label}: ${held}, instead of ${valueLabel(setting, wanted[setting.name])}.`;
}

/** A sentence for each way in which a run is not the one that a link wants. */
export function differencesInWords(catalogue, run, wanted, fingerprint) {
  const settings = catalogue.differences(run, wanted);
  const sentences = settings.map((setting) => differenceInWords(catalogue, run, wanted, setting));
  const hasTheName = isFileName(wanted.data) && wanted.data === run.settings.data;
  if (hasTheName && fingerprint && fingerprint !== run.fingerprint)
    sentences.push("Its table has the same name as the link's, but holds other data.");
  return sentences;
}

/** A heading, and what stands under it. The link's step and flips belong to its own run, and are dropped. */
export function missingRun(site, link, nearest, differences) {
  const parameters = {
    ...site.catalogue.parametersOf(nearest),
    view: link.text("view") ?? null,
    present: link.isOn("present") ? 1 : null,
    guess: link.isOn("guess") ? 1 : null,
  };
  return [
    "This site does not hold that run",
    element(
      "p",
      {},
      "Its runs were trained beforehand. The nearest is ",
      element("b", {}, nearest.caption),
      ".",
    ),
    element("ul", {}, ...differences.map((sentence) => element("li", {}, sentence))),
    link.notice() && element("p", {}, link.notice()),
    site.linkTo(parameters, { class: "fe-primary" }, "Open the nearest run"),
  ];
}
