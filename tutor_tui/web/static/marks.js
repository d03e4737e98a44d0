// A query that cannot be sent stays in its box.

import { keep, keepAcrossReloads } from "./keeping.js";
import { post, tell } from "./network.js";

const trouble = document.getElementById("trouble");

for (const box of document.querySelectorAll("textarea")) {
  keepAcrossReloads(box);
  box.closest("details").open = Boolean(box.value);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, reply = await post(form.action, new FormData(form));
  if (!reply?.redirected) return tell(trouble, reply?.json?.says ?? trouble.dataset.offline);
  keep(form.elements.text.dataset.draft, null);
  const { id } = form.closest("[id]");
  const sent = new DOMParser().parseFromString(reply.text, "text/html").getElementById(id);
  if (!sent) return location.reload();
  document.getElementById(id).replaceWith(Object.assign(sent, { tabIndex: -1 }));
  sent.focus();
  tell(trouble, "");
});
