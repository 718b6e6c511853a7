// Joins the lessons to Streamlit. The server hears of nothing but Export and the way to Climb.

/** Where the reader was, for when they come back from another page; and the link that they came by. */
const lastLesson = { identity: "", view: {} };

class LessonBridge {
  constructor(parent) {
    this.component = null;
    this.theme = "";
    this.path = location.pathname;
    this.lesson = new Lesson(parent, {
      onView: () => this.viewChanged(),
      // Climb is the front page, which is the folder that holds this one.
      addressOfRun: (query) => `./?${new URLSearchParams(query)}`,
      onRun: (query) => this.ask({ name: "climb", query }),
      onExport: () => this.ask({ name: "export", ...this.lesson.view() }),
    });
  }

  ask(asked) {
    this.component.setTriggerValue("asked", asked);
  }

  viewChanged() {
    const view = this.lesson.view();
    lastLesson.view = view;
    if (location.pathname === this.path) showAddress({ data: { query: [["lesson", view.lesson]] } });
  }

  update(component) {
    const { lesson } = this;
    const { course, identity, number } = component.data;
    const { ink, family } = themeOf(lesson.node);
    const theme = JSON.stringify([ink, family]);
    const isNewLink = identity !== lastLesson.identity;
    this.component = component;
    lastLesson.identity = identity;
    if (isNewLink) lesson.open(JSON.parse(course), { lesson: number });
    else if (!lesson.course) lesson.open(JSON.parse(course), lastLesson.view);
    else if (theme !== this.theme) lesson.restyle();
    this.theme = theme;
    this.viewChanged();
  }

  destroy() {
    this.lesson.destroy();
  }
}
