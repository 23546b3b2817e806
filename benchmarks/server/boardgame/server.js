// Bar Dice for four on boardgame.io, with its in-memory store and its default transport.
// The rules are cut to what a move costs: there is no roll-off, and any hand may stand.
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const DICE = 5;
const MAX_THROWS = 3;

function handOf(dice) {
  if (!dice.includes(1)) return 0;
  return Math.max(...[2, 3, 4, 5, 6].map((face) => 10 * dice.filter((die) => die === face || die === 1).length + face));
}

function newGame(players) {
  const playing = Array.from({ length: players }, (_, seat) => seat);
  return { playing, horses: playing.map(() => 0), seat: 0, turns: [], lead: null, dice: [], throws: 0, loser: null };
}

function after(G, seat) {
  return G.playing.find((other) => other > seat) ?? G.playing[0];
}

function endRound(G) {
  const winner = G.lead?.seat;
  Object.assign(G, { seat: after(G, winner ?? G.seat), turns: [], lead: null });
  if (winner === undefined) return;
  if (G.playing.length > 2) G.playing = G.playing.filter((seat) => seat !== winner);
  else if (++G.horses[G.seat] === 2) G.loser = G.seat;
}

function endTurn(G, events) {
  const turn = { seat: G.seat, hand: handOf(G.dice), throws: G.throws };
  const lead = G.lead ?? { hand: 0, throws: 0 };
  if (turn.hand > lead.hand || (turn.hand === lead.hand && turn.throws < lead.throws)) G.lead = { ...turn };
  G.turns.push(turn);
  Object.assign(G, { dice: [], throws: 0 });
  if (G.turns.length === G.playing.length) endRound(G);
  else G.seat = after(G, G.seat);
  events.endTurn({ next: String(G.seat) });
}

const game = {
  name: "bar-dice",
  minPlayers: 4,
  maxPlayers: 4,
  disableUndo: true, // Else it would keep and send more than it needs to.
  setup: ({ ctx }) => newGame(ctx.numPlayers),
  moves: {
    roll({ G, random, events }, places) {
      const kept = G.dice.filter((_, place) => places.includes(place));
      if (G.loser !== null || kept.length === DICE || (kept.length && !kept.includes(1))) return INVALID_MOVE;
      G.dice = [...kept, ...random.D6(DICE - kept.length)];
      if (++G.throws === (G.lead?.throws ?? MAX_THROWS)) endTurn(G, events);
    },
    stand({ G, events }) {
      if (!handOf(G.dice)) return INVALID_MOVE;
      endTurn(G, events);
    },
    // The next game is played at the same table, as with dicecup.
    start({ G, ctx, events }) {
      if (G.loser === null) return INVALID_MOVE;
      events.endTurn({ next: "0" });
      return newGame(ctx.numPlayers);
    },
  },
};

const server = Server({ games: [game], origins: [] });

// The benchmark asks for this before it reads the memory, so that garbage is not held against boardgame.io.
server.router.get("/collect", (context) => {
  globalThis.gc();
  globalThis.gc();
  context.body = {};
});

server
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
