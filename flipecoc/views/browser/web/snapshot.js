// Saves what is on screen as a PNG. Plotly can picture only its own plots, so everything around them is
// painted here, box by box and word by word, at the places where the browser laid it out.

const SNAPSHOT_SCALE = 3;
const SNAPSHOT_MARGIN = 16;
const SNAPSHOT_GAP = 10;

function isShown(node) {
  return !node.closest(".fe-plot, .fe-screen-only") && node.checkVisibility({ visibilityProperty: true });
}

function paintBox(pen, node) {
  const style = getComputedStyle(node);
  const { x, y, width, height } = node.getBoundingClientRect();
  pen.beginPath();
  pen.roundRect(x, y, width, height, parseFloat(style.borderTopLeftRadius));
  pen.fillStyle = style.backgroundColor;
  pen.fill();
  const allRound = parseFloat(style.borderTopWidth);
  if (allRound) {
    pen.lineWidth = allRound;
    pen.strokeStyle = style.borderTopColor;
    pen.stroke();
  } else {
    pen.fillStyle = style.borderLeftColor;
    pen.fillRect(x, y, parseFloat(style.borderLeftWidth), height);
  }
}

/** Paint the part of a text node that begins at `start`. */
function paintWord(pen, node, word, start) {
  const range = document.createRange();
  range.setStart(node, start);
  range.setEnd(node, start + word.length);
  const boxes = range.getClientRects();
  const isBrokenAcrossLines = boxes.length > 1 && [...word].length > 1;
  if (isBrokenAcrossLines) {
    for (const letter of word.matchAll(/./gu)) paintWord(pen, node, letter[0], start + letter.index);
  } else if (boxes.length) {
    pen.fillText(word, boxes[0].x, boxes[0].y + pen.measureText(word).fontBoundingBoxAscent);
  }
}

function paintText(pen, node) {
  const style = getComputedStyle(node.parentElement);
  pen.save();
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  pen.fillStyle = style.color;
  if (style.overflowX === "hidden") {
    const { x, y, width, height } = node.parentElement.getBoundingClientRect();
    pen.beginPath();
    pen.rect(x, y - height, width, 3 * height);
    pen.clip();
  }
  for (const word of node.textContent.matchAll(/\S+/g)) paintWord(pen, node, word[0], word.index);
  pen.restore();
}

function paintBlock(pen, block, pictures) {
  for (const node of [block, ...block.querySelectorAll("*")].filter(isShown)) paintBox(pen, node);
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    if (isShown(node.parentElement)) paintText(pen, node);
  }
  for (const { node, image } of pictures) {
    const { x, y, width, height } = node.getBoundingClientRect();
    if (block.contains(node)) pen.drawImage(image, x, y, width, height);
  }
}

/** A canvas with the blocks one under another, on the background of `page`. */
function paintBlocks(page, blocks, pictures) {
  const whole = page.getBoundingClientRect();
  const heights = blocks.map((block) => block.getBoundingClientRect().height + SNAPSHOT_GAP);
  const height = heights.reduce((sum, each) => sum + each);
  const canvas = element("canvas");
  canvas.width = Math.round(whole.width + 2 * SNAPSHOT_MARGIN) * SNAPSHOT_SCALE;
  canvas.height = Math.round(height + 2 * SNAPSHOT_MARGIN) * SNAPSHOT_SCALE;
  const pen = canvas.getContext("2d");
  pen.fillStyle = getComputedStyle(page).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  let top = SNAPSHOT_MARGIN;
  blocks.forEach((block, index) => {
    pen.resetTransform();
    pen.scale(SNAPSHOT_SCALE, SNAPSHOT_SCALE);
    pen.translate(SNAPSHOT_MARGIN - whole.x, top - block.getBoundingClientRect().y);
    paintBlock(pen, block, pictures);
    top += heights[index];
  });
  return canvas;
}

/** Save some `blocks` of a `page` under a title. `views` are the charts that stand in them. */
async function savePicture(page, title, blocks, views, fileName) {
  const pictures = await Promise.all(views.map((view) => view.pictures(SNAPSHOT_SCALE)));
  const heading = element("div", { class: "fe-snapshot-title" }, title);
  page.append(heading);
  const canvas = paintBlocks(page, [heading, ...blocks.filter(isShown)], pictures.flat());
  heading.remove();
  element("a", { href: canvas.toDataURL("image/png"), download: fileName }).click();
}

/** The player's first screen, and the open tab's charts too if they are in sight. */
function saveSnapshot({ node, story, charts, details, run, step }) {
  const inSight = (view) => view.visible && view.plot.getBoundingClientRect().top < innerHeight - 100;
  const blocks = [story.headline, story.node, charts.node, story.notesBox];
  const views = [...charts.views];
  if (details.charts.views.some(inSight)) {
    blocks.push(details.charts.node);
    views.push(...details.charts.views);
  }
  return savePicture(node, "FLIP-ECOC", blocks, views, `${run.name}-step${step}-snapshot.png`);
}
