// A crowd at the tables of a running server: node club.js pot|colyseus PORT TABLES
// It prints a line once all play. Each line of input is answered with the latencies since the one before.
const readline = require('node:readline');

const [peer, port, count] = process.argv.slice(2);
const SEATS = 4;
const PIECES = 52;
const JOINING_AT_ONCE = 16;

async function joinColyseus({ table, onUpdate }) {
  const client = new (require('colyseus.js').Client)(`ws://127.0.0.1:${port}`);
  const room = await (table.room ? client.joinById(table.room) : client.create('table', { pieces: PIECES }));
  table.room = room.roomId;
  room.onStateChange(onUpdate);
  if (!room.state?.pieces?.length) await new Promise((whole) => room.onStateChange.once(whole));
  return { move: (i, x, y) => room.send('m', [i, x, y]), piece: (i) => room.state.pieces[i] };
}

const join = peer === 'pot' ? require('./server.js').join : joinColyseus;
const tables = Array.from({ length: Number(count) }, () => ({ seats: [], turn: 0, moves: new Set() }));
let latencies = [];

// A move is made when it is due, whatever became of the last, so a stall counts against all that it delays.
function play(table, due) {
  setTimeout(() => {
    const turn = ++table.turn;
    const mover = turn % SEATS;
    const unaware = new Set([...table.seats.keys()].filter((seat) => seat !== mover));
    const move = { piece: turn % PIECES, x: turn, unaware, made: performance.now() };
    table.moves.add(move);
    table.seats[mover].move(move.piece, move.x, 1);
    play(table, due + 500 + 1000 * Math.random());
  }, Math.max(0, due - performance.now()));
}

function look(table, seat) {
  for (const move of table.moves) {
    if (table.seats[seat].piece(move.piece).x !== move.x) continue;
    move.unaware.delete(seat);
    if (move.unaware.size) continue;
    latencies.push(performance.now() - move.made);
    table.moves.delete(move);
  }
}

function report() {
  const now = performance.now();
  const late = tables.flatMap((table) => [...table.moves].map((move) => now - move.made)).filter((ms) => ms > 500);
  console.log(JSON.stringify(latencies.concat(late)));
  latencies = [];
}

async function main() {
  const empty = tables.values();
  await Promise.all(Array.from({ length: JOINING_AT_ONCE }, async () => {
    for (const table of empty) {
      for (let seat = 0; seat < SEATS; seat++) {
        table.seats.push(await join({ port, table, seat, pieces: PIECES, onUpdate: () => look(table, seat) }));
      }
    }
  }));
  for (const table of tables) play(table, performance.now() + 1000 * Math.random());
  report();
  for await (const order of readline.createInterface({ input: process.stdin })) {
    if (order === 'collect') gc();
    report();
  }
  process.exit();
}

main();
