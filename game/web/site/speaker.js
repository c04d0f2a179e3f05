// Plays the game's mixer through Web Audio, a short stretch at a time.

/** How far ahead, in seconds, sound is queued. Less is heard sooner, and breaks up at a slow frame. */
const AHEAD = 0.08;

export class Speaker {
  /** Where the queued sound ends, in the context's frames. */
  #end = 0;
  #last = performance.now();

  constructor(game) {
    this.game = game;
  }

  /** A browser allows sound only from a click, a touch or a key on. */
  wake() {
    this.context ??= window.AudioContext && new AudioContext({ latencyHint: "interactive" });
    if (this.context?.state !== "running") this.context?.resume().catch(() => {});
  }

  feed() {
    const { context } = this;
    const [now, last] = [performance.now(), this.#last];
    this.#last = now;
    if (context?.state !== "running") {
      // Played to nobody, so that it does not all come at once later.
      this.game.samples(Math.min(now - last, 250) * 8, 8000);
      return;
    }
    const rate = context.sampleRate;
    this.#end = Math.max(this.#end, Math.ceil((context.currentTime + 0.01) * rate));
    const frames = Math.ceil((context.currentTime + AHEAD) * rate) - this.#end;
    if (frames <= 0) return;
    const samples = this.game.samples(frames, rate);
    const buffer = context.createBuffer(2, frames, rate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < frames; frame++) channel[frame] = samples[2 * frame + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / rate);
    this.#end += frames;
  }

  close() {
    this.context?.close();
  }
}
