// The least that flat betting on Banker can cost: card values in a typed array, and every rule written in.
const cards = Uint8Array.from({ length: 416 }, (_, place) => (place % 13 < 9 ? (place % 13) + 1 : 0));
/** For each Banker total, a bit for each third card that Banker draws against. */
const DRAWS = Uint16Array.of(1023, 1023, 1023, 767, 252, 240, 192, 0);

function play(shoes) {
  let [state, rounds, net] = [88_675_123, 0, 0];
  for (let shoe = 0; shoe < shoes; shoe++) {
    for (let last = 415; last > 0; last--) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      const other = (((state >>> 0) / 2 ** 32) * (last + 1)) | 0;
      const card = cards[last];
      cards[last] = cards[other];
      cards[other] = card;
    }
    for (let next = 1 + (cards[0] || 10), isLast = false; !isLast; rounds++) {
      isLast = next > 402;
      let player = (cards[next] + cards[next + 2]) % 10;
      let banker = (cards[next + 1] + cards[next + 3]) % 10;
      next += 4;
      if (player < 8 && banker < 8) {
        const third = player < 6 ? cards[next++] : -1;
        if (third >= 0) player = (player + third) % 10;
        if (third < 0 ? banker < 6 : (DRAWS[banker] >> third) & 1) banker = (banker + cards[next++]) % 10;
      }
      net += banker > player ? 95 : banker < player ? -100 : 0;
    }
  }
  return { rounds, net };
}

console.log(JSON.stringify(play(Number(process.argv[2]))));
