// Opens the club whose link this is, or else the list of this phone's clubs.

import { pageAddressed } from "../base/addresses.js";
import { loadWords } from "../base/words.js";
import { setStage } from "./stage.js";

export async function open() {
  const [{ Club }, { showClub }, { showClubList }] = await Promise.all([
    import("./club.js"),
    import("./screen.js"),
    import("./club-list.js"),
    setStage(["kitty/annual-statement.css"], loadWords("kitty", "treasurer")),
  ]);
  const { id, key } = pageAddressed();
  if (id) showClub(new Club(id, key));
  else showClubList();
}
