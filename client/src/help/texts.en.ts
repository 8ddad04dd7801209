export default {
  how: "How to play",
  howText:
    "Two hands are dealt, called Player and Banker. Bet on either, or on a tie; the total nearer 9 wins. An ace counts 1, tens and court cards count 0, and only the last digit of a sum counts. Fixed rules decide every third card, and the table says why each time.",
  learn: "Learn the third-card rule",
  payTable: "Pay table and odds",
  outcome: "Outcome",
  pays: "Pays",
  chance: "Chance",
  push: "Push",
  lessCommission: "after commission",
  limits: "{{min, chips}} to {{max, chips}} chips",
  houseEdge: "House edge {{edge}}",
  bettorEdge: "Bettors' edge {{edge}}",
  oddsText_one:
    "The figures are exact for the first round of a fresh shoe of {{count}} deck. A push returns the stake.",
  oddsText_other:
    "The figures are exact for the first round of a fresh shoe of {{count}} decks. A push returns the stake.",
  roads: "The roads",
  roadsText:
    "The bead plate lists every result. The big road starts a column for each streak; a green slash is a tie, and a corner dot a pair. The three small roads are red (round) where the big road repeats itself and blue (square or broken) where it does not. Ask Banker and Ask Player show the marks that the next result would add. Roads record the past and predict nothing.",
  keyboard: "Keyboard",
  keyTab: "Move between controls, and press one",
  keyChips: "Choose a chip",
  keySpots: "Bet on Player, Banker or Tie",
  keyActions: "Undo, clear, repeat, double",
  keySqueeze: "Turn over the cards that you are squeezing",
  credit: "Card art by Adrian Kennard (CC0). Lettering in Cinzel (SIL Open Font License).",
};
