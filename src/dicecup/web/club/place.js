// What this tab is looking at. It lies in the tab's history: a reload comes back to it, and next week's visit does not.

/** @typedef {{ period?: import("./period.js").Period | null, view?: string }} Place */

/** @returns {Place} */
export const place = () => history.state?.club ?? {};

/** @param {Place} change */
export const keepPlace = (change) => history.replaceState({ ...history.state, club: { ...place(), ...change } }, "");
