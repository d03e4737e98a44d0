// A sheet: reads and saves as the student types. Without this script it is still a form.

import { Field } from "./field.js";
import { READING_DELAY_MS, SAVING_DELAY_MS, paced, post, tell } from "./network.js";
import { onEnter } from "./typing.js";

const RETRY_MS = 3_000;
/** With these the server sends the sheet back, to say what is in the way. */
const NEEDS_A_LOOK = [409, 413, 422];

const form = document.getElementById("sheet"), words = form.dataset;
const [progress, trouble, standing] = ["progress", "trouble", "standing"].map((id) => document.getElementById(id));
const sheet = form.elements.sheet.value, seenAtFirst = JSON.parse(form.elements.seen.value);
const fields = [...form.querySelectorAll(".field")].map(
  (card) => new Field(card, seenAtFirst[card.dataset.question], sheet, words),
);
const unread = new Set(fields.filter((field) => field.isUnsaved || field.isUnread));
const reading = paced(read, READING_DELAY_MS), saving = paced(save, SAVING_DELAY_MS);
let isLeaving = false, hasFailedToHandIn = false;

async function read() {
  const asked = new Map([...unread].map((field) => [field, field.text]));
  if (!asked.size) return;
  const reply = await post(`${form.action}/read`, [...asked].map(([field, text]) => [field.label, text]));
  for (const [field, text] of asked) {
    const found = reply?.ok && reply.json?.[field.label];
    // The reading of an earlier text would mislead.
    field.show(found || { says: "", is_doubtful: false, concern: words.unchecked });
    if (found && field.text === text) unread.delete(field);
  }
  if (unread.size) reading.soon(reply?.ok ? READING_DELAY_MS : RETRY_MS);
}

/** With nothing to send, it still learns what other windows have saved. */
async function save() {
  const toSend = fields.filter((field) => field.isUnsaved && !field.isDisputed);
  const sent = new Map(toSend.map((field) => [field.label, field.send()]));
  const seen = Object.fromEntries([...sent].map(([label, one]) => [label, one.seen]));
  const texts = [...sent].map(([label, one]) => [label, one.text]);
  const reply = await post(`${form.action}/save`, [["sheet", sheet], ["seen", JSON.stringify(seen)], ...texts]);
  if (!reply?.ok || !reply.json) {
    tell(progress, "");
    tell(trouble, reasonOf(reply) ?? (hasFailedToHandIn ? words.notIn : words.offline));
    return saving.soon(RETRY_MS);
  }
  const news = fields.filter((field) => takeIn(field, sent.get(field.label), reply.json));
  const caughtUp = news.length ? `${words.caughtUp} ${news.map((field) => field.label).join(", ")}` : "";
  tell(trouble, caughtUp || (hasFailedToHandIn ? words.backOnline : ""));
  tell(standing, reply.json.state);
  showProgress();
}

function reasonOf(reply) {
  return reply?.json?.says ?? (reply?.status === 413 ? words.tooLarge : null);
}

/** Whether the field now shows another window's answer. */
function takeIn(field, sent, { answers, rivals }) {
  const held = answers[field.label] ?? "";
  if (rivals.includes(field.label) || field.isDisputed) field.dispute(held);
  else if (sent) field.agree(held, sent.text);
  else if (!field.isUnsaved && held !== field.seen[0]) {
    field.text = held;
    field.agree(held);
    changed(field);
    return true;
  }
  return false;
}

function showProgress() {
  if (form.ariaBusy) return;
  const disputed = fields.filter((field) => field.isDisputed).map((field) => field.label);
  if (disputed.length) tell(trouble, `${words.undecided} ${disputed.join(", ")}`);
  const isSaved = !fields.some((field) => field.isUnsaved);
  tell(progress, disputed.length || trouble.textContent ? "" : isSaved ? words.saved : words.saving);
}

function changed(field) {
  field.stash();
  unread.add(field);
  reading.soon();
  saving.soon();
  showProgress();
}

async function handIn(event) {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  tell(progress, words.sending);
  form.elements.seen.value = JSON.stringify(Object.fromEntries(fields.map((f) => [f.label, f.seen])));
  const everything = new FormData(form);
  const sent = fields.filter((field) => field.isUnsaved).map((field) => [field, field.send().text]);
  const reply = await post(form.action, everything);
  form.ariaBusy = null;
  isLeaving = reply?.redirected || (NEEDS_A_LOOK.includes(reply?.status) && reply.isPage);
  if (reply?.redirected) {
    for (const [field, text] of sent) field.agree(text);
    location.assign(reply.cameFrom);
  } else if (isLeaving) {
    form.submit();
  } else {
    hasFailedToHandIn = true;
    tell(progress, "");
    tell(trouble, reasonOf(reply) ?? words.notIn);
    saving.soon(RETRY_MS);
  }
}

fields.forEach((field, place) => {
  const next = fields[place + 1]?.inputs[0] ?? document.getElementById("hand-in");
  for (const input of field.inputs) {
    input.addEventListener("input", () => changed(field));
    if (input.tagName === "INPUT") onEnter(input, () => next.focus());
  }
  field.concern.querySelector("a").addEventListener("click", () => setTimeout(() => field.inputs[0].focus()));
  field.rival.addEventListener("click", ({ target }) => {
    if (!target.value) return;
    field.choose(target.value);
    tell(trouble, "");
    changed(field);
  });
});
form.addEventListener("submit", handIn);
addEventListener("online", saving.now);
addEventListener("offline", () => tell(trouble, words.offline));
addEventListener("focus", () => saving.soon(0));
document.addEventListener("visibilitychange", () => isLeaving || saving.now());
addEventListener("pageshow", (event) => event.persisted && location.reload());
if (unread.size) {
  reading.soon(0);
  saving.soon(0);
}
