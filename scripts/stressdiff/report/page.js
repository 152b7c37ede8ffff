// What every page does: it copies the input, and scrolls each box to what is marked in it.
"use strict";

const COPIED_NOTICE_MS = 1500;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

async function copyInput() {
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(data.input);
    button.textContent = "Copied";
  } catch {
    // The browser refused, so the text is selected for the user to copy.
    byId("input").open = true;
    getSelection().selectAllChildren(byId("input").lastChild);
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), COPIED_NOTICE_MS);
}

// Unlike scrollIntoView, this leaves the window where it is.
function centreIn(box, node) {
  if (box && node) box.scrollTop = node.offsetTop - box.clientHeight / 2;
}

byId("copy").hidden = !data.input;
byId("copy").onclick = copyInput;
for (const box of document.querySelectorAll("pre")) centreIn(box, box.querySelector("mark"));
const bestLine = document.querySelector(".advice a");
if (bestLine) centreIn(document.querySelector("#source ol"), byId(bestLine.hash.slice(1)));
