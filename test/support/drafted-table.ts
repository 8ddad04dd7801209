import { commitWithRetry } from "../../server/src/rooms/commit.ts";
import { newGuest } from "../../server/src/rooms/guests.ts";
import { saveDraft, saveOpening } from "../../server/src/store/repositories/drafts.ts";
import { RoomChange } from "../../server/src/store/repositories/room-change.ts";
import { Draft } from "../../server/src/table/draft.ts";
import { drive, openingDraft, review } from "../../server/src/table/drive.ts";
import { handleRequest } from "../../server/src/table/requests.ts";
import { clockDueAt } from "../../server/src/table/timing.ts";
import { commitToShare } from "../../shared/src/index.ts";

/**
 * A dealer's virtual table, played through the table's own code with no server, so every share is on time unless
 * a test says otherwise. All that is played stays in one `draft`, until `save` commits it.
 */
export class DraftedTable {
  #commands = 0;
  /** Told of each command that the table takes. */
  onCommand = () => {};

  /** `names` are its guests', by id. */
  constructor(id, spec, names, moment) {
    Object.assign(this, { id, names, moment });
    this.draft = openingDraft(id, { name: "Drafted", mode: "dealer", ...spec }, "key", moment);
  }

  get view() {
    return this.draft.view;
  }

  /** Stores the new table in the public lobby, and gives its guests their chips. */
  async openIn(store) {
    this.store = store;
    const change = new RoomChange("main");
    for (const [id, name] of Object.entries(this.names)) {
      change.setGuest(null, newGuest({ id, name }, id, change.at)).credit(id, "welcome", 10_000_000);
    }
    await commitWithRetry(store, async () => change);
    return this.#saved(await saveOpening(store, this.draft, 0));
  }

  async save() {
    return this.#saved(await saveDraft(this.store, this.draft));
  }

  /** Seats the guests, and opens the first round. */
  begin() {
    const guests = Object.entries(this.names);
    for (const [id, name] of guests) this.#ask({ name: "sit", person: { id, name } });
    const crowd = { seated: guests.length, players: guests.length, spectators: 0, dealers: 1 };
    this.draft.emit({ type: "crowdChanged", crowd });
    this.#advance();
    return this;
  }

  bet(slips) {
    for (const [guest, bets] of Object.entries(slips)) this.#act("bet:set", { guest }, { bets });
    return this;
  }

  /** Plays a round and opens the next. `late` commits to a share, and then says no more. */
  play({ slips = {}, awake = Object.keys(this.names), late, isVoid, onDrawn } = {}) {
    this.moment.givesShares = (guest) => awake.includes(guest);
    this.bet(slips);
    if (isVoid) this.#act("dealer:void", { staff: "host" }, { reason: "Opened by mistake" });
    else {
      this.#advance();
      if (this.view.sharesDue) this.#exchangeShares(late);
      onDrawn?.(this.draft);
      while (this.view.phase !== "settlement") this.#advance();
    }
    while (this.view.phase !== "betting") this.#advance();
    return this;
  }

  #saved({ outcome }) {
    if (outcome !== "done") throw new Error(`The commit came to ${outcome}`);
    this.draft = new Draft(this.draft.state, this.moment);
    return this;
  }

  #ask(request) {
    const answer = handleRequest(this.draft, request, Infinity);
    if (answer.error) throw new Error(answer.error.message);
    review(this.draft);
  }

  #act(name, sender, fields) {
    const payload = { id: `${this.#commands++}`, table: this.id, round: this.view.round, ...fields };
    this.#ask({ name, ...sender, payload });
    this.onCommand(name, payload, sender.guest);
  }

  #advance(by = "dealer") {
    this.moment.now = by === "clock" ? clockDueAt(this.view) : this.moment.now + 5_000;
    drive(this.draft, { type: "ADVANCE", by });
    review(this.draft);
  }

  #exchangeShares(late) {
    const { round, sharesDue } = this.view;
    const shares = sharesDue.asked.map((guest) => [guest, this.moment.newSeed().slice(0, 32)]);
    for (const [guest, share] of shares) {
      this.#act("share:commit", { guest }, { commitment: commitToShare({ table: this.id, round }, guest, share) });
    }
    for (const [guest, share] of shares) if (guest !== late) this.#act("share:reveal", { guest }, { share });
    if (!this.view.sharesDue) return;
    this.#advance("clock");
    this.#act("share:offer", { guest: late });
  }
}
