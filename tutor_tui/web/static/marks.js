// A query that cannot be sent stays in its box.

import { post, tell } from "./network.js";

const trouble = document.getElementById("trouble");

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, reply = await post(form.action, new FormData(form));
  if (!reply?.redirected) return tell(trouble, reply?.json?.says ?? trouble.dataset.offline);
  const { id } = form.closest("[id]");
  const sent = new DOMParser().parseFromString(reply.text, "text/html").getElementById(id);
  if (!sent) return location.reload();
  document.getElementById(id).replaceWith(Object.assign(sent, { tabIndex: -1 }));
  sent.focus();
  tell(trouble, "");
});
