// POT for the peers' load driver: the real `pot serve`, and a client that keeps its whole view.
const { randomBytes } = require('node:crypto');
const fs = require('node:fs');
const WebSocket = require('ws');

const { POT_PYTHON, POT_BENCH: folder, POT_PACKAGE: hash, POT_TLS: tls } = process.env;
const zipped = fs.readFileSync(`${folder}/game.pot`);
const CHUNK = 1 << 18;
const cached = new Set();
let acknowledged = 0;
process.on('exit', () => fs.writeFileSync(`${folder}/acknowledged`, String(acknowledged)));

// `exec` makes the server itself the process that the driver measures.
const serve = `exec "$0" -m pot serve --listen 127.0.0.1:$PORT --data "$1/data" --log warning \
  ${tls ? '' : '--plain --public 127.0.0.1:$PORT'} \
  > >(head -n 2 > "$1/printed"; echo ready)`;

// One context for all links, with the curve that POT's client offers. Our own server's key goes unchecked.
const secureContext = require('node:tls').createSecureContext({ ecdhCurve: 'prime256v1' });
const trust = tls ? { secureContext, rejectUnauthorized: false } : {};

function connect(url, greeting, hear) {
  const socket = new WebSocket(url, trust);
  const send = (message) => socket.send(Buffer.isBuffer(message) ? message : JSON.stringify(message));
  socket.on('open', () => send({ version: 1, ...greeting }));
  socket.on('message', (data, binary) => hear(binary ? { is: 'chunk', data } : JSON.parse(data), send));
  socket.on('close', (code, reason) => {
    if (code !== 1000) throw new Error(`closed with ${code}: ${reason}`);
  });
  return socket;
}

const open = (url) => new Promise((resolve) => {
  const [secret] = /[0-9a-f]{32}$/m.exec(fs.readFileSync(`${folder}/printed`, 'utf8'));
  const greeting = { is: 'open', secret, package: hash, size: zipped.length, seats: 4 };
  const socket = connect(url, greeting, (message, send) => {
    if (message.is === 'fetch') return send(zipped.subarray(message.offset, message.offset + CHUNK));
    socket.close(1000);
    resolve(message);
  });
});

async function join({ port, table, seat, pieces: count, onUpdate }) {
  const url = `${tls ? 'wss' : 'ws'}://127.0.0.1:${port}/tables`;
  table.opened ??= await open(url);
  const pieces = new Map();
  const summaries = new Map();
  let log = [];
  let handles, welcome, seq;

  function apply(update) {
    for (const [handle] of update.gone ?? []) pieces.delete(handle);
    for (const [handle, face, place, x, y, z, angle] of update.pieces ?? []) {
      pieces.set(handle, { face, place, x, y, z, angle });
    }
    for (const summary of update.summaries ?? []) summaries.set(summary.place, summary);
    log.push(...(update.events ?? []));
    if (log.length > 400) log = log.slice(-200);
  }

  const token = randomBytes(16).toString('hex');
  const hello = { is: 'hello', secret: table.opened.secret, token, name: `P${seat}`, wish: seat + 1 };
  return new Promise((resolve) => connect(`${url}/${table.opened.table}`, hello, (message, send) => {
    const seated = () => resolve({
      move(i, x, y) {
        send({ is: 'ask', seq: ++seq, seat: seat + 1, request: { do: 'move', spots: [[handles[i], x, y]] } });
      },
      piece: (i) => pieces.get(handles[i]),
    });
    switch (message.is) {
      case 'update':
        apply(message);
        return onUpdate();
      case 'done':
        return acknowledged++;
      case 'refused':
        throw new Error(message.reason);
      case 'welcome':
        ({ seq } = welcome = message);
        apply(welcome.view);
        handles = [...pieces.keys()].filter((handle) => pieces.get(handle).place === 'table');
        if (handles.length !== count || pieces.size !== count + 5) throw new Error('not the table expected');
        return cached.has(welcome.package) ? seated() : send({ is: 'fetch', offset: 0 });
      case 'chunk':
        if (!message.data.equals(zipped)) throw new Error('not the package expected');
        cached.add(welcome.package);
        return seated();
    }
  }));
}

module.exports = { command: ['bash', '-c', serve, POT_PYTHON, folder], env: {}, join };
