// Joins the lessons to Streamlit. The server hears of nothing but Export.

import { Lesson } from "../../views/browser/web/lesson/lesson.js";
import { goToPage, showAddress } from "./address_bridge.js";

/** Where the reader was, for when they come back from another page; and the link that they came by. */
const lastLesson = { identity: "", view: {} };

/** Climb is the front page, which is the folder that holds this one. */
function addressOfRun(query) {
  return `./?${new URLSearchParams(query)}`;
}

export class LessonBridge {
  constructor(parent) {
    this.component = null;
    this.path = location.pathname;
    this.lesson = new Lesson(parent, {
      onView: () => this.viewChanged(),
      addressOfRun,
      onRun: (query) => goToPage(addressOfRun(query)),
      onExport: () => this.component.setTriggerValue("exported", this.lesson.view()),
    });
  }

  viewChanged() {
    const view = this.lesson.view();
    lastLesson.view = view;
    const query = Object.entries({ lesson: view.lesson, ...(view.presenting && { present: 1 }) });
    if (location.pathname === this.path) showAddress(query);
  }

  update(component) {
    const { lesson } = this;
    const { course, identity, view } = component.data;
    const isNewLink = identity !== lastLesson.identity;
    this.component = component;
    lastLesson.identity = identity;
    if (isNewLink) lesson.open(JSON.parse(course), view);
    else if (!lesson.course) lesson.open(JSON.parse(course), lastLesson.view);
    this.viewChanged();
  }

  destroy() {
    this.lesson.destroy();
  }
}
