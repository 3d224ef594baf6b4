// The Gamepad API has no event for a press, so the pads are asked for as long as any is there.

const POLL_MILLIS = 8;

export function watch(report) {
  // What was last reported of each pad, by its index.
  const known = new Map();
  let timer;
  const poll = () => {
    const pads = [...navigator.getGamepads()].filter((pad) => pad?.connected);
    for (const index of known.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      known.delete(index);
      report(index, 0, 0, undefined);
    }
    for (const { index, axes, buttons } of pads) {
      const down = buttons.slice(0, 16).reduce((bits, button, number) => bits | (button.pressed << number), 0);
      const reading = [axes[0] ?? 0, axes[1] ?? 0, down];
      if (known.get(index) !== `${reading}`) report(index, ...reading);
      known.set(index, `${reading}`);
    }
    clearTimeout(timer);
    if (pads.length > 0) timer = setTimeout(poll, POLL_MILLIS);
  };
  addEventListener("gamepadconnected", poll);
  try {
    // One may have been pressed while the app loaded.
    poll();
  } catch {
    // Some browsers keep gamepads from a page that is framed, or is not on HTTPS.
  }
}
