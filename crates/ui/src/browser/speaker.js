// Plays samples through Web Audio.

export class Speaker {
  constructor(rate) {
    this.rate = rate;
    // A browser lets a page make a sound only after a click, a tap or a key.
    const wake = () => (this.context ??= new AudioContext()).resume();
    for (const event of ["pointerup", "keydown"]) addEventListener(event, wake, { capture: true });
  }

  play(samples) {
    // A context that sleeps would keep its sounds, and play them all when it wakes.
    if (this.context?.state !== "running" || !samples.length) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: this.rate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start();
  }
}
