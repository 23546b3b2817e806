// The finger and the clock of benchmarks/taps.py, put into the page before it loads.

{
  const realTimeout = window.setTimeout.bind(window);
  const aMoment = () => scheduler.yield();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faceOf = (die) => Number(die.ariaLabel.at(-1));
  const waits = [];
  let now = 1;
  let taps = 0;
  let results = 0;

  // The page paces itself with promises that a timer resolves. Those run on this clock, and the link's timers do not.
  performance.now = () => now;
  window.setTimeout = (callback, delay) => {
    const resolves = !callback.name && `${callback}`.includes("[native code]");
    return resolves ? waits.push({ callback, at: now + delay }) && 0 : realTimeout(callback, delay);
  };

  const tap = (element) => {
    taps += 1;
    element.click();
  };

  const setAside = (kept) => {
    const surplus = (face) =>
      all(".thrown.aside").filter((die) => faceOf(die) === face).length - kept.filter((each) => each === face).length;
    for (let tries = 0; tries < 10; tries++) {
      const missing = all(".thrown:not(.aside)").findLast((die) => surplus(faceOf(die)) < 0);
      const die = missing ?? all(".thrown.aside").findLast((each) => surplus(faceOf(each)) > 0);
      if (!die) return;
      tap(die);
    }
    throw new Error(`could not set ${kept} aside`);
  };

  // In Threes only standing is on offer until a die is set aside.
  const ready = '.bill, .thumb-bar :is([data-key="main"], [data-key="stand"])[aria-disabled="false"]';

  const untilReady = async () => {
    const latest = Date.now() + 30_000;
    while (waits.length || !document.querySelector(ready)) {
      if (Date.now() > latest) throw new Error("the page offers no move");
      const next = waits.sort((one, other) => one.at - other.at).shift();
      now = Math.max(now, next?.at ?? 0);
      next?.callback();
      await (next ? aMoment() : new Promise((resolve) => realTimeout(resolve, 2)));
    }
  };

  /** Plays out the waits that follow the last move, and gives the totals so far. */
  window.totals = async () => {
    await untilReady();
    results += Boolean(document.querySelector(".board .reason"));
    return { taps, seconds: now / 1000, results };
  };

  window.makeMove = async ({ button, kept, turned }) => {
    await totals();
    // Turned dice are ones, and so come first. Their button throws too.
    if (kept) setAside(kept.slice(turned));
    const turning = all(".turnings button").find((each) => each.querySelectorAll(".die").length === turned);
    tap(turning ?? all(`.thumb-bar [data-key="${button}"]`)[0] ?? all('.thumb-bar [data-key="main"]')[0]);
  };

  // Nobody is looking, and painting would take most of the run.
  addEventListener("DOMContentLoaded", () => document.body.style.setProperty("display", "none"));
}
