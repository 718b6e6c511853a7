// Saves what is on screen as a PNG. Plotly can picture only its own plots, so the text around them is
// painted here, word by word, at the places where the browser laid it out.

const SNAPSHOT_SCALE = 3;

function paintBoxes(pen, root) {
  for (const node of [root, ...root.querySelectorAll("*:not(.fe-plot *)")]) {
    const style = getComputedStyle(node);
    const { x, y, width, height } = node.getBoundingClientRect();
    pen.fillStyle = style.backgroundColor;
    pen.fillRect(x, y, width, height);
    pen.fillStyle = style.borderLeftColor;
    pen.fillRect(x, y, parseFloat(style.borderLeftWidth), height);
  }
}

function paintText(pen, root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!parent || parent.closest(".fe-plot") || !parent.checkVisibility({ visibilityProperty: true }))
      continue;
    const style = getComputedStyle(parent);
    Object.assign(pen, {
      font: `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`,
      fillStyle: style.color,
    });
    const paint = (text, start) => {
      range.setStart(node, start);
      range.setEnd(node, start + text.length);
      const boxes = range.getClientRects();
      if (boxes.length > 1 && [...text].length > 1) {
        // A word that the browser broke across lines.
        for (const letter of text.matchAll(/./gu)) paint(letter[0], start + letter.index);
      } else if (boxes.length) {
        pen.fillText(text, boxes[0].x, boxes[0].y + pen.measureText(text).fontBoundingBoxAscent);
      }
    };
    for (const word of (node.textContent ?? "").matchAll(/\S+/g)) paint(word[0], word.index);
  }
}

/** The first screen, and the open tab's charts too if they are in sight. */
async function saveSnapshot(player) {
  const { headline, sentence, charts, details, run, step, node } = player;
  const inSight = (view) => view.plot.getBoundingClientRect().top < innerHeight - 100;
  const groups = details.charts.views.some(inSight) ? [charts, details.charts] : [charts];
  const views = groups.flatMap((group) => group.views);
  const pictures = (await Promise.all(views.map((view) => view.pictures(SNAPSHOT_SCALE)))).flat();

  const margin = 16;
  const whole = node.getBoundingClientRect();
  const title = element("div", { class: "fe-snapshot-title" }, `FLIP-ECOC on ${run.caption}`);
  node.append(title);
  const blocks = [title, headline, sentence, ...groups.map((group) => group.node)];
  const heights = blocks.map((block) => block.getBoundingClientRect().height + 10);
  const canvas = element("canvas");
  canvas.width = Math.round(whole.width + 2 * margin) * SNAPSHOT_SCALE;
  canvas.height = Math.round(heights.reduce((a, b) => a + b) + 2 * margin) * SNAPSHOT_SCALE;
  const pen = canvas.getContext("2d");
  pen.fillStyle = getComputedStyle(sentence.parentElement).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  let top = margin;
  blocks.forEach((block, i) => {
    pen.resetTransform();
    pen.scale(SNAPSHOT_SCALE, SNAPSHOT_SCALE);
    pen.translate(margin - whole.x, top - block.getBoundingClientRect().y);
    paintBoxes(pen, block);
    paintText(pen, block);
    for (const picture of pictures) {
      const { x, y, width, height } = picture.node.getBoundingClientRect();
      if (block.contains(picture.node)) pen.drawImage(picture.image, x, y, width, height);
    }
    top += heights[i];
  });
  title.remove();
  element("a", {
    href: canvas.toDataURL("image/png"),
    download: `${run.name}-step${step}-snapshot.png`,
  }).click();
}
