// Connections that take up room or send nonsense, and come back whenever they are closed.
import { randomBytes } from "node:crypto";
import { createSocket } from "node:dgram";
import { connect } from "node:net";

const UPGRADE =
  "GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";

function upgraded(then) {
  return (socket) => (socket.write(UPGRADE), socket.once("data", () => then(socket)));
}

function trickle(socket, bytes) {
  let sent = 0;
  const timer = setInterval(() => socket.write(bytes.subarray(sent, ++sent)), 1000);
  socket.on("close", () => clearInterval(timer));
}

const PING = Buffer.from([0x89, 0x80, 0, 0, 0, 0]);

const HABITS = [
  [200, () => undefined],
  [150, (socket) => trickle(socket, Buffer.from(UPGRADE))],
  [100, upgraded(() => undefined)],
  [
    50,
    upgraded((socket) => trickle(socket, Buffer.from([0x82, 0xfe, 0x0f, 0, ...randomBytes(99)]))),
  ],
  [5, upgraded((socket) => socket.write(Buffer.from([0x82, 0xff, 0x7f, ...randomBytes(9000)])))],
  [5, upgraded((socket) => socket.write(randomBytes(100_000)))],
  [5, upgraded((socket) => socket.write(Buffer.concat(Array(20_000).fill(PING))))],
  [5, (socket) => socket.write(randomBytes(100_000))],
];

function nonsenseDatagram(count) {
  const bytes = randomBytes(20 + (count % 1200));
  if (count % 3 === 0)
    bytes.set([0, 1, (bytes.length - 20) >> 8, bytes.length - 20, 0x21, 0x12, 0xa4, 0x42]);
  if (count % 3 === 1) bytes.set([22, 0xfe, 0xfd]);
  return bytes;
}

// Resolves once every connection has been made. They end with the test.
export async function beNuisance(t, host, port) {
  const sockets = new Set();
  let over = false;
  const call = (habit, onConnect) => {
    if (over) return;
    const socket = connect(port, host, () => (habit(socket), onConnect?.()));
    sockets.add(socket.on("error", () => undefined).resume());
    socket.on(
      "close",
      () => (sockets.delete(socket), onConnect?.(), setTimeout(call, 1000, habit)),
    );
  };
  const udp = createSocket("udp4");
  let count = 0;
  const timer = setInterval(() => {
    for (let i = 0; i < 20; i++) udp.send(nonsenseDatagram(count++), port, host);
  }, 10);
  t.after(() => {
    over = true;
    clearInterval(timer);
    udp.close();
    for (const socket of sockets) socket.destroy();
  });
  await Promise.all(
    HABITS.flatMap(([times, habit]) =>
      Array.from({ length: times }, () => new Promise((done) => call(habit, done))),
    ),
  );
}
