// The bounds on files that go to the server or come from it.

import { Refusal } from "../link/link.js";

const MOST_SHEET_BYTES = 20_000_000;
const MOST_EXPORT_BYTES = 200_000_000; // as in service/limits.py
const SLOW_LINE = 100; // bytes a millisecond, as in server/bodies.py
export const PATIENCE_MS = 180_000;

/** @param {Blob} file */
export const patienceFor = (file) => PATIENCE_MS + file.size / SLOW_LINE;

/** The server takes no larger file, and a phone would only learn so after sending it. @param {Blob} file */
export async function checkSize(file) {
  if (file.size <= MOST_SHEET_BYTES) return;
  const isExport = (await file.slice(0, 200).text()).trim().startsWith("{");
  if (!isExport) throw new Refusal({ code: "sheet-too-big" });
  if (file.size > MOST_EXPORT_BYTES) throw new Refusal({ code: "club-file-too-big" });
}
