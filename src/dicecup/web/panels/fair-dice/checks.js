// Holds each ended game's record against what this phone saw and sent before that game.

import { sha256 } from "./sha256.js";

/**
 * @typedef {import("../../table/table.js").Table["commitments"]} Sightings
 * @typedef {{ key: string, state: "passed" | "failed" | "partly" }} Finding `partly`: this phone cannot tell
 * @typedef {{ number: number, game: string, findings: Finding[], seen?: string, recorded?: string }} CheckedGame
 */

/** @type {(key: string, state: Finding["state"]) => Finding} */
const finding = (key, state) => ({ key: `fair.${key}`, state });

/**
 * @param {import("../../api.js").TabGame[]} games
 * @param {string} record all the table's games, from the first
 * @param {Sightings} sightings
 * @returns {CheckedGame[]}
 */
export function checkGames(games, record, sightings) {
  const records = record.split(/^game = /m);
  return games
    .filter(({ dice }) => dice === "virtual")
    .map(({ number, game }) => {
      /** @param {string} key */
      const header = (key) => records[number]?.match(new RegExp(`^${key} = (.*)$`, "m"))?.[1];
      const recorded = header("commitment");
      const seen = sightings.filter((sighting) => sighting.number === number);
      const findings = [
        checkSeal(recorded, seen),
        checkRandomness(header("randomness")?.split(", ") ?? [], seen),
        checkSeed(header("seed"), recorded),
      ];
      const other = seen.find(({ commitment }) => commitment !== recorded);
      return { number, game, findings, recorded, seen: (other ?? seen[0])?.commitment };
    });
}

/** @param {CheckedGame} game */
export function stateOf({ findings }) {
  const worstFirst = /** @type {const} */ (["failed", "partly"]);
  return worstFirst.find((state) => findings.some((each) => each.state === state)) ?? "passed";
}

/**
 * @param {string | undefined} recorded
 * @param {Sightings} seen
 */
function checkSeal(recorded, seen) {
  if (!recorded) return finding("seal.missing", "failed");
  if (!seen.length) return finding("seal.unseen", "partly");
  if (seen.some(({ commitment }) => commitment !== recorded)) return finding("seal.failed", "failed");
  // A phone makes randomness only while the game has not begun.
  return finding(seen.some(({ randomness }) => randomness) ? "seal.before" : "seal.same", "passed");
}

/**
 * @param {string[]} recorded
 * @param {Sightings} seen
 */
function checkRandomness(recorded, seen) {
  if (seen.some(({ randomness }) => randomness && recorded.includes(randomness))) {
    return finding("randomness.passed", "passed");
  }
  // What the server never took may just have come after the start.
  const wasTaken = seen.some(({ shaken }) => shaken);
  return wasTaken ? finding("randomness.failed", "failed") : finding("randomness.none", "partly");
}

/**
 * @param {string | undefined} seed
 * @param {string | undefined} commitment
 */
function checkSeed(seed, commitment) {
  if (!seed) return finding("seed.missing", "failed");
  const bytes = Uint8Array.from(seed.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  return sha256(bytes) === commitment ? finding("seed.passed", "passed") : finding("seed.failed", "failed");
}
