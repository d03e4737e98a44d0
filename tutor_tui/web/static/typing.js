// What every line for maths has: signs that a phone hides, the live reading, and a safe Enter.

import { tell } from "./network.js";

export function addSigns(input, after) {
  const row = document.createElement("div");
  row.className = "signs";
  // A keyboard has these keys already.
  row.setAttribute("aria-hidden", "true");
  for (const sign of input.dataset.signs.split(" ")) {
    const key = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 });
    key.textContent = sign;
    // Or the field would lose the focus, and the phone its keyboard.
    key.addEventListener("mousedown", (event) => event.preventDefault());
    key.addEventListener("click", () => {
      if (document.activeElement !== input) {
        input.focus();
        input.setSelectionRange(input.value.length, input.value.length);
      }
      input.setRangeText(sign, input.selectionStart, input.selectionEnd, "end");
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    row.append(key);
  }
  after.after(row);
  return row;
}

export function showReading(line, reading) {
  tell(line, reading.says);
  line.classList.toggle("doubtful", reading.is_doubtful);
}

/** An Enter that only ends a Hangul syllable does nothing else. Safari gives it the code 229. */
export function onEnter(input, action) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!event.isComposing && event.keyCode !== 229 && !event.repeat) action();
  });
}
