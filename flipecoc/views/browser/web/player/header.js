// The player's first line: what this is, and what else can be done with it.

import { button, element, toggle } from "../dom.js";
import { VIEWS, viewsOf } from "../picture/slides.js";
import { snapshotMenu } from "../svg/snapshot.js";

export class Header {
  constructor(player, signal) {
    this.player = player;
    this.offered = "";
    this.tagline = element("span");
    this.links = element("span");
    this.offers = element("span", { class: "fe-offers" });
    this.guess = toggle("Let the class guess", (isOn) => player.setGuessing(isOn));
    this.guess.node.title = "Pauses before each verdict";
    const viewButton = ([view, { name }], index) =>
      button(name, () => player.setView(view), { "data-view": view, title: `Key ${index + 1}` });
    this.viewButtons = Object.entries(VIEWS).map(viewButton);
    this.another = button("Another example", () => player.screen.turnToExample(1), { title: "Key ↓" });
    const views = element(
      "span",
      { class: "fe-views", role: "group", "aria-label": "View" },
      ...this.viewButtons,
    );
    const snapshot = snapshotMenu(() => player.screen.content(), signal);
    snapshot.addEventListener("click", () => player.pause());

    const title = element("h1", {}, "FLIP-ECOC");
    this.intro = element("p", { class: "fe-intro" }, this.tagline, " ", this.links);
    const actions = [this.guess.node, this.offers, snapshot, player.presenter.button];
    this.views = element("span", { class: "fe-actions" }, this.another, views);
    this.node = element(
      "header",
      { class: "fe-header" },
      title,
      this.intro,
      element("div", { class: "fe-actions" }, ...actions),
    );
  }

  /** `offers` are what the page around the player can do, such as Export. Each has a name and a label. */
  offer(offers) {
    // New buttons would take the focus, and a click that is under way, from the old ones.
    if (JSON.stringify(offers) === this.offered) return;
    this.offered = JSON.stringify(offers);
    const control = ({ name, label, look }) =>
      button(label, (click) => this.takeUp(name, click), { class: `fe-${look}`, "data-offer": name });
    const isLink = (offer) => offer.look === "link";
    this.links.replaceChildren(...offers.filter(isLink).map(control));
    this.offers.replaceChildren(...offers.filter((offer) => !isLink(offer)).map(control));
  }

  /** The second half of a double-click would hit the offer that has taken this one's place, and undo it. */
  takeUp(name, click) {
    if (click.detail < 2) this.player.ask(name);
  }

  update() {
    const { run, presenting, guessing, viewName } = this.player;
    this.tagline.textContent = run.tagline;
    this.guess.node.hidden = !presenting || Boolean(run.byHand);
    this.guess.box.checked = guessing;
    // An offer could give the outcome away.
    this.offers.hidden = guessing;
    this.another.hidden = viewName !== "vote";
    // At the desk, the first screen has all but the vote.
    const offered = presenting ? viewsOf(run) : ["matrices", "vote", viewName];
    for (const control of this.viewButtons) {
      control.hidden = !offered.includes(control.dataset.view);
      control.setAttribute("aria-pressed", String(control.dataset.view === viewName));
    }
  }
}
