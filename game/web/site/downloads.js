// Fetches the game's files, and shows how far that has come.

export class Downloads {
  #received = 0;

  constructor(bar) {
    this.bar = bar;
  }

  /** Sets how many bytes are still to come. */
  expect(bytes) {
    this.bar.max = this.#received + bytes;
    this.bar.value = this.#received;
  }

  /** `type` stands in for the server's, since not every host knows that of WebAssembly. */
  async fetch(path, type = "application/octet-stream") {
    // A new version of the game has files of the same names.
    const response = await fetch(path, { cache: "no-cache" }).catch(() => {
      throw new Error(`${path} could not be fetched. Check your connection, and reload the page.`);
    });
    if (!response.ok) throw new Error(`${path} could not be fetched: the server answered ${response.status}.`);
    const counter = new TransformStream({
      transform: (chunk, stream) => {
        this.#received += chunk.length;
        if (this.bar.hasAttribute("value")) this.bar.value = this.#received;
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
  }
}
