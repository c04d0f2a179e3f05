// Files that come from the player's device, or go to it. `open` is given a file's name and bytes.

/** A larger one is refused unread. The game's own limit on a pack is lower still. */
const LARGEST = 512 * 2 ** 20;

async function read(file, open) {
  const bytes = file.size > LARGEST ? undefined : await file.arrayBuffer().catch(() => {});
  open(file.name, new Uint8Array(bytes ?? 0));
}

export function pickFile(open) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => [...input.files].forEach(file => read(file, open));
  input.click();
}

export function takeDrops(open) {
  addEventListener("dragover", event => event.preventDefault());
  addEventListener("drop", event => {
    event.preventDefault();
    [...event.dataTransfer.files].forEach(file => read(file, open));
  });
}

export function download(name, bytes) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
