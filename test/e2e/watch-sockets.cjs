// Loaded before the app, to note every socket that Node opens in the main process.
const { subscribe } = process.getBuiltinModule('node:diagnostics_channel');

process.argv.splice(process.argv.indexOf(__filename) - 1, 2);

const sockets = (globalThis.sockets = []);
subscribe('udp.socket', () => sockets.push('UDP'));
subscribe('net.client.socket', ({ socket }) => {
  const index = sockets.push('TCP') - 1;
  socket.once('connect', () => (sockets[index] = `${socket.remoteAddress}:${socket.remotePort}`));
});
