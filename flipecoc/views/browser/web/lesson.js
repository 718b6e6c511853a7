// The lessons of Learn. Python has prepared a scene for every choice (lesson/payload.py); this picks one.
//
// Its *view* is all that a reader can change in it: {lesson, chosen}. Lessons count from 1, and `chosen`
// has a value for each of that lesson's choices.

/** The lessons' charts have no steps. */
const STILL = { settled: 0, trial: 0 };
/** Where the arrow keys already mean something. */
const KEEPS_ARROWS = "input[type=radio], select, textarea, dialog, [role=dialog], [role=menu]";

/** Python sends plain and bold stretches in turn. */
function withBold(stretches) {
  return stretches.map((text, index) => (index % 2 ? element("strong", {}, text) : text));
}

class Lesson {
  /**
   * `host` is the page around the lessons. `addressOfRun(query)` gives the address of a run of Climb. It may
   * also have `onView()`, which hears of each change of the view; `onRun(query)`, which goes to a run in
   * place of its link; and `onExport()`, without which there is no Export button.
   */
  constructor(parent, host) {
    this.host = host;
    this.course = null;
    this.number = 1;
    /** For each lesson, the values of its choices. */
    this.chosenIn = [];
    this.controls = null;
    this.listeners = new AbortController();

    this.header = new LessonHeader(this);
    this.intro = element("p", { class: "fe-lesson-intro" });
    this.choices = element("div", { class: "fe-lesson-choices" });
    this.status = element("div", { class: "fe-lesson-status", role: "status" });
    this.words = new DecodedWords(this);
    const figures = element("div", { class: "fe-lesson-figures" });
    this.charts = new ChartGroup(figures, (place, figure) => this.pick(place, figure));
    this.scene = element("div", { class: "fe-scene" }, this.status, figures, this.words.node);
    const body = element("div", { class: "fe-lesson-body" }, this.choices, this.scene);
    this.node = element("div", { class: "fe fe-lesson" }, this.header.node, this.intro, body);
    parent.append(this.node);
    document.addEventListener("keydown", (event) => this.onKey(event), { signal: this.listeners.signal });
  }

  /** The lesson that is open. */
  get content() {
    return this.course.lessons[this.number - 1];
  }

  get chosen() {
    return this.chosenIn[this.number - 1];
  }

  get isLast() {
    return this.number === this.course.lessons.length;
  }

  view() {
    return { lesson: this.number, chosen: [...this.chosen] };
  }

  /** Show the lessons at a view. Choices that it leaves out are at their start. */
  open(course, view) {
    this.course = course;
    this.chosenIn = course.lessons.map(({ choices }) => choices.map((choice) => choice.start));
    this.number = clamp(view.lesson ?? 1, 1, course.lessons.length);
    if (view.chosen) this.chosenIn[this.number - 1] = [...view.chosen];
    this.header.load(course);
    this.restyle();
  }

  /** Draw the whole lesson again, in the current theme. */
  restyle() {
    const { content } = this;
    this.node.dataset.lesson = this.number;
    this.node.dataset.controls = content.controls;
    this.header.update();
    this.intro.replaceChildren(...withBold(content.intro));
    this.controls?.destroy?.();
    this.choices.replaceChildren();
    this.controls = lessonControls(this, this.choices);
    this.render();
  }

  /** A figure, with the parts that it shares with others put back in it. */
  figure(number) {
    const part = (index) => this.course.parts[index];
    const { traces, outlines, layout, ...rest } = part(number);
    return { ...rest, traces: traces.map(part), outlines: outlines.map(part), layout: part(layout) };
  }

  render() {
    const {
      text,
      why,
      verdict = "",
      line,
      charts = [],
      words = [],
    } = this.content.scenes[this.chosen.join()];
    this.controls.update(line);
    this.showStatus(text, why, verdict);
    this.words.show(words);
    this.charts.node.hidden = !charts.length;
    this.charts.load(charts.map((number) => this.figure(number)));
    for (const view of this.charts.views) {
      view.node.dataset.pickable = view.figure.key === this.content.pickable;
      // Another lesson gives the chart another size, and one drawing at the right size is enough.
      view.measure();
    }
    this.charts.show(STILL);
  }

  showStatus(text, why, verdict) {
    const glyph = verdict && element("b", { "aria-hidden": "true" }, `${VERDICTS[verdict][0]} `);
    this.status.hidden = !text;
    this.status.dataset.verdict = verdict;
    this.status.replaceChildren(element("p", {}, glyph, text));
    if (why) this.status.append(element("p", {}, why));
  }

  go(number) {
    if (!this.course.lessons[number - 1] || number === this.number) return;
    this.number = number;
    this.restyle();
    this.host.onView?.();
  }

  /** `values` has a new value for some of the choices, by their places. */
  choose(values) {
    Object.assign(this.chosen, values);
    this.render();
    this.host.onView?.();
  }

  pick(place, figure) {
    if (figure.key !== this.content.pickable) return;
    const [classes, nets] = this.content.choices;
    const row = place.y;
    const column = place.x - 1;
    // A chart that is zoomed out has room around its cells.
    if (row in classes.options && column in nets.options) this.choose([row, column]);
  }

  /** The arrows go through a listing line by line, and otherwise from lesson to lesson. */
  onKey(event) {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!move || isModified || event.defaultPrevented || !this.course) return;
    const isUnderADialog = this.node.closest("[inert]");
    if (isUnderADialog || event.target.closest?.(KEEPS_ARROWS)) return;
    event.preventDefault();
    if (this.controls.canMove?.(move)) this.controls.move(move);
    else this.go(this.number + move);
  }

  /** A link to a run of Climb. The host may have a quicker way there than loading its address. */
  linkToRun({ query }, attributes, ...children) {
    const onclick = (event) => {
      const wantsAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
      if (!this.host.onRun || wantsAnotherTab) return;
      event.preventDefault();
      this.host.onRun(query);
    };
    return element("a", { href: this.host.addressOfRun(query), onclick, ...attributes }, ...children);
  }

  snapshot() {
    const { title, fileName } = this.content;
    const blocks = [this.status, this.charts.node, this.words.node];
    const views = [...this.charts.views];
    if (this.controls.pictures) {
      blocks.unshift(this.choices);
      views.push(...this.controls.pictures);
    }
    return savePicture(this.scene, `FLIP-ECOC: ${title}`, blocks, views, `${fileName}-snapshot.png`);
  }

  destroy() {
    this.listeners.abort();
    this.controls?.destroy?.();
    this.charts.load([]);
    this.node.remove();
  }
}
