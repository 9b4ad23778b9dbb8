import type { WebSocket } from 'ws';

/** The times that follow from `--console-timeout-ms`. */
export function timesFor(timeoutMs: number): { beatMs: number; lateMs: number } {
  return { beatMs: timeoutMs / 8, lateMs: timeoutMs / 4 };
}

/**
 * Calls `beat` at each interval, and cuts off a tab that has been silent for `timeoutMs`.
 * A browser answers a ping by itself, so a hidden tab's slowed timers cannot get it cut off.
 */
export function keepAlive(socket: WebSocket, timeoutMs: number, beat: () => void): void {
  let heardAt = performance.now();
  const hear = (): void => void (heardAt = performance.now());
  const timer = setInterval(() => {
    if (performance.now() - heardAt > timeoutMs) return socket.terminate();
    socket.ping();
    beat();
  }, timesFor(timeoutMs).beatMs).unref();
  socket.on('pong', hear).on('message', hear);
  socket.on('close', () => clearInterval(timer));
}
