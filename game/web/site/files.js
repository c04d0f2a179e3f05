// Files that come from the player's device, or go to it.

/** A larger one is refused unread. */
const LARGEST_MIB = 256;

export class Files {
  /** `open` is given the name and the bytes of each file that is dropped or picked, and `warn` why one is not. */
  constructor(open, warn) {
    const read = file => {
      if (file.size > LARGEST_MIB * 2 ** 20) return warn(`${file.name} is larger than the limit of ${LARGEST_MIB} MiB`);
      const refuse = () => warn(`${file.name} cannot be read. If it is a folder, zip it first.`);
      file.arrayBuffer().then(bytes => open(file.name, new Uint8Array(bytes)), refuse);
    };
    // In the document, or Safari may drop it before the choice is made.
    this.input = document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", hidden: true }));
    this.input.onchange = () => [...this.input.files].forEach(read);
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", event => {
      event.preventDefault();
      [...event.dataTransfer.files].forEach(read);
    });
  }

  pick() {
    this.input.value = "";
    this.input.click();
  }
}

export function download(name, bytes) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
