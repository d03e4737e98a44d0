// The conversation: sends a line without leaving the page, and adds what the server has drawn.

import { keep, keepAcrossReloads } from "./keeping.js";
import { READING_DELAY_MS, paced, post, tell } from "./network.js";
import { addSigns, onEnter, showReading } from "./typing.js";

const form = document.getElementById("say"), { text: input, turn } = form.elements;
const [lines, trouble, typing, line] = ["lines", "trouble", "typing", "reading"].map((id) => document.getElementById(id));
const DOUBLE_TAP_MS = 600;
const NOTHING = { says: "", is_doubtful: false };
const reading = paced(read, READING_DELAY_MS);
let signs = addSigns(input, line), lastSent = -Infinity;

async function read() {
  const reply = input.value ? await post(`${form.action}/read`, { text: input.value }) : null;
  showReading(line, (input.value && reply?.json?.text) || NOTHING);
}

async function send(event) {
  event.preventDefault();
  if (form.ariaBusy) return;
  const command = event.submitter?.value, text = command ? "" : input.value;
  if (command && event.timeStamp - lastSent < DOUBLE_TAP_MS) return;
  lastSent = event.timeStamp;
  form.ariaBusy = "true";
  const reply = await post(form.action, { turn: turn.value, text, command: command ?? "" });
  form.ariaBusy = null;
  const page = new DOMParser().parseFromString(reply?.text ?? "", "text/html");
  if (!page.getElementById("lines")) return tell(trouble, reply?.json?.says ?? form.dataset.offline);
  if (reply.ok && input.value.startsWith(text)) input.value = input.value.slice(text.length);
  keep(input.dataset.draft, input.value);
  show(page);
}

function show(page) {
  const fresh = page.getElementById("say").elements;
  const conversationOf = ({ value }) => value.split("-")[0];
  if (conversationOf(fresh.turn) !== conversationOf(turn)) return location.replace(form.action);
  const news = [...page.getElementById("lines").children].slice(lines.children.length);
  lines.append(...news);
  turn.value = fresh.turn.value;
  tell(trouble, page.getElementById("trouble").textContent);
  document.getElementById("moves").replaceWith(page.getElementById("moves"));
  typing.hidden = page.getElementById("typing").hidden;
  input.dataset.signs = fresh.text.dataset.signs;
  signs.remove();
  signs = addSigns(input, line);
  reading.soon(0);
  (typing.hidden ? document.querySelector("#moves > *") : input).focus({ preventScroll: true });
  // The box is in sight if there is room, but the start of a long reply comes first.
  form.scrollIntoView({ block: "nearest" });
  if (news[0]?.getBoundingClientRect().top < 0) news[0].scrollIntoView();
}

keepAcrossReloads(input);
form.addEventListener("submit", send);
input.addEventListener("input", () => reading.soon());
onEnter(input, () => form.requestSubmit());
if (!turn.value.endsWith("-0")) form.scrollIntoView({ block: "nearest" });
