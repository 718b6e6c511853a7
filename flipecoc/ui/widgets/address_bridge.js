// Keeps the address bar in step with a Streamlit page.

import { changeAddress, setParameters } from "../../views/browser/web/address.js";

/** The server's session that this tab began with, and whether the server has lost it. */
const session = { mark: null, isLost: false };

/** A new session starts from the link that the tab first came by. A reload gives it the address instead. */
export function reloadIfSessionLost(mark) {
  session.mark ??= mark;
  if (mark === session.mark || session.isLost) return;
  session.isLost = true;
  location.reload();
}

function writeAddress(change) {
  if (!session.isLost) changeAddress(change);
}

export function writeParameters(parameters) {
  writeAddress((url) => setParameters(url, parameters));
}

/**
 * Go to another page of the dashboard as Forward does, so that one Back returns. `st.switch_page` would first
 * add a history entry that has this page's path and the other's parameters.
 */
export function goToPage(address) {
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The part of the page, if any, that is ahead of the server in knowing its place in the link. */
export const link = { keeper: /** @type {any} */ (null) };

export function showAddress(query) {
  writeAddress((url) => {
    const streamlitsOwn = [...url.searchParams].filter(([name]) => name.startsWith("embed"));
    url.search = String(new URLSearchParams([...query, ...streamlitsOwn]));
  });
  if (link.keeper?.keepsLinkOf(location.pathname)) writeParameters(link.keeper.linkParameters());
}
