// Text that has not reached the server, kept on the device.

/** A private window may have no storage, and then nothing is kept. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function recall(key) {
  return withStorage((storage) => JSON.parse(storage.getItem(`ssaem/${key}`)));
}

/** With no value, it forgets. */
export function keep(key, value) {
  withStorage((storage) => {
    if (value) storage.setItem(`ssaem/${key}`, JSON.stringify(value));
    else storage.removeItem(`ssaem/${key}`);
  });
}

/** For a box whose text is sent whole, under the name in its `data-draft`. */
export function keepAcrossReloads(box) {
  box.value ||= recall(box.dataset.draft) ?? "";
  box.addEventListener("input", () => keep(box.dataset.draft, box.value));
}
